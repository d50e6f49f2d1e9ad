<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ground" tilewidth="48" tileheight="36" tilecount="8" columns="8">
 <tileoffset x="0" y="12"/>
 <image source="ground.png" width="384" height="36"/>
</tileset>
