<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="road" tilewidth="48" tileheight="24" tilecount="47" columns="8">
 <tileoffset x="0" y="0"/>
 <image source="road.png" width="384" height="144"/>
</tileset>
