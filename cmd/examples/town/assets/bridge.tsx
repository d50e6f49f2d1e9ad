<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="bridge" tilewidth="48" tileheight="40" tilecount="16" columns="8">
 <tileoffset x="0" y="6"/>
 <image source="bridge.png" width="384" height="80"/>
</tileset>
