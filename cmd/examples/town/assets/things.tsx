<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="things" tilewidth="64" tileheight="96" tilecount="30" columns="8">
 <tileoffset x="-8" y="2"/>
 <image source="things.png" width="512" height="384"/>
 <tile id="20"><animation><frame tileid="20" duration="130"/><frame tileid="21" duration="130"/><frame tileid="22" duration="130"/><frame tileid="23" duration="130"/></animation></tile>
 <tile id="24"><animation><frame tileid="24" duration="130"/><frame tileid="25" duration="130"/><frame tileid="26" duration="130"/><frame tileid="27" duration="130"/><frame tileid="28" duration="130"/><frame tileid="29" duration="130"/></animation></tile>
</tileset>
