<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="props" tilewidth="112" tileheight="128" tilecount="8" columns="4">
 <tileoffset x="-48" y="1"/>
 <image source="props.png" width="448" height="256"/>
</tileset>
