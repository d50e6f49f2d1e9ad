<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="water" tilewidth="48" tileheight="24" tilecount="141" columns="8">
 <tileoffset x="0" y="0"/>
 <image source="water.png" width="384" height="432"/>
 <tile id="0"><animation><frame tileid="0" duration="400"/><frame tileid="47" duration="400"/><frame tileid="94" duration="400"/><frame tileid="47" duration="400"/></animation></tile>
 <tile id="1"><animation><frame tileid="1" duration="400"/><frame tileid="48" duration="400"/><frame tileid="95" duration="400"/><frame tileid="48" duration="400"/></animation></tile>
 <tile id="2"><animation><frame tileid="2" duration="400"/><frame tileid="49" duration="400"/><frame tileid="96" duration="400"/><frame tileid="49" duration="400"/></animation></tile>
 <tile id="3"><animation><frame tileid="3" duration="400"/><frame tileid="50" duration="400"/><frame tileid="97" duration="400"/><frame tileid="50" duration="400"/></animation></tile>
 <tile id="4"><animation><frame tileid="4" duration="400"/><frame tileid="51" duration="400"/><frame tileid="98" duration="400"/><frame tileid="51" duration="400"/></animation></tile>
 <tile id="5"><animation><frame tileid="5" duration="400"/><frame tileid="52" duration="400"/><frame tileid="99" duration="400"/><frame tileid="52" duration="400"/></animation></tile>
 <tile id="6"><animation><frame tileid="6" duration="400"/><frame tileid="53" duration="400"/><frame tileid="100" duration="400"/><frame tileid="53" duration="400"/></animation></tile>
 <tile id="7"><animation><frame tileid="7" duration="400"/><frame tileid="54" duration="400"/><frame tileid="101" duration="400"/><frame tileid="54" duration="400"/></animation></tile>
 <tile id="8"><animation><frame tileid="8" duration="400"/><frame tileid="55" duration="400"/><frame tileid="102" duration="400"/><frame tileid="55" duration="400"/></animation></tile>
 <tile id="9"><animation><frame tileid="9" duration="400"/><frame tileid="56" duration="400"/><frame tileid="103" duration="400"/><frame tileid="56" duration="400"/></animation></tile>
 <tile id="10"><animation><frame tileid="10" duration="400"/><frame tileid="57" duration="400"/><frame tileid="104" duration="400"/><frame tileid="57" duration="400"/></animation></tile>
 <tile id="11"><animation><frame tileid="11" duration="400"/><frame tileid="58" duration="400"/><frame tileid="105" duration="400"/><frame tileid="58" duration="400"/></animation></tile>
 <tile id="12"><animation><frame tileid="12" duration="400"/><frame tileid="59" duration="400"/><frame tileid="106" duration="400"/><frame tileid="59" duration="400"/></animation></tile>
 <tile id="13"><animation><frame tileid="13" duration="400"/><frame tileid="60" duration="400"/><frame tileid="107" duration="400"/><frame tileid="60" duration="400"/></animation></tile>
 <tile id="14"><animation><frame tileid="14" duration="400"/><frame tileid="61" duration="400"/><frame tileid="108" duration="400"/><frame tileid="61" duration="400"/></animation></tile>
 <tile id="15"><animation><frame tileid="15" duration="400"/><frame tileid="62" duration="400"/><frame tileid="109" duration="400"/><frame tileid="62" duration="400"/></animation></tile>
 <tile id="16"><animation><frame tileid="16" duration="400"/><frame tileid="63" duration="400"/><frame tileid="110" duration="400"/><frame tileid="63" duration="400"/></animation></tile>
 <tile id="17"><animation><frame tileid="17" duration="400"/><frame tileid="64" duration="400"/><frame tileid="111" duration="400"/><frame tileid="64" duration="400"/></animation></tile>
 <tile id="18"><animation><frame tileid="18" duration="400"/><frame tileid="65" duration="400"/><frame tileid="112" duration="400"/><frame tileid="65" duration="400"/></animation></tile>
 <tile id="19"><animation><frame tileid="19" duration="400"/><frame tileid="66" duration="400"/><frame tileid="113" duration="400"/><frame tileid="66" duration="400"/></animation></tile>
 <tile id="20"><animation><frame tileid="20" duration="400"/><frame tileid="67" duration="400"/><frame tileid="114" duration="400"/><frame tileid="67" duration="400"/></animation></tile>
 <tile id="21"><animation><frame tileid="21" duration="400"/><frame tileid="68" duration="400"/><frame tileid="115" duration="400"/><frame tileid="68" duration="400"/></animation></tile>
 <tile id="22"><animation><frame tileid="22" duration="400"/><frame tileid="69" duration="400"/><frame tileid="116" duration="400"/><frame tileid="69" duration="400"/></animation></tile>
 <tile id="23"><animation><frame tileid="23" duration="400"/><frame tileid="70" duration="400"/><frame tileid="117" duration="400"/><frame tileid="70" duration="400"/></animation></tile>
 <tile id="24"><animation><frame tileid="24" duration="400"/><frame tileid="71" duration="400"/><frame tileid="118" duration="400"/><frame tileid="71" duration="400"/></animation></tile>
 <tile id="25"><animation><frame tileid="25" duration="400"/><frame tileid="72" duration="400"/><frame tileid="119" duration="400"/><frame tileid="72" duration="400"/></animation></tile>
 <tile id="26"><animation><frame tileid="26" duration="400"/><frame tileid="73" duration="400"/><frame tileid="120" duration="400"/><frame tileid="73" duration="400"/></animation></tile>
 <tile id="27"><animation><frame tileid="27" duration="400"/><frame tileid="74" duration="400"/><frame tileid="121" duration="400"/><frame tileid="74" duration="400"/></animation></tile>
 <tile id="28"><animation><frame tileid="28" duration="400"/><frame tileid="75" duration="400"/><frame tileid="122" duration="400"/><frame tileid="75" duration="400"/></animation></tile>
 <tile id="29"><animation><frame tileid="29" duration="400"/><frame tileid="76" duration="400"/><frame tileid="123" duration="400"/><frame tileid="76" duration="400"/></animation></tile>
 <tile id="30"><animation><frame tileid="30" duration="400"/><frame tileid="77" duration="400"/><frame tileid="124" duration="400"/><frame tileid="77" duration="400"/></animation></tile>
 <tile id="31"><animation><frame tileid="31" duration="400"/><frame tileid="78" duration="400"/><frame tileid="125" duration="400"/><frame tileid="78" duration="400"/></animation></tile>
 <tile id="32"><animation><frame tileid="32" duration="400"/><frame tileid="79" duration="400"/><frame tileid="126" duration="400"/><frame tileid="79" duration="400"/></animation></tile>
 <tile id="33"><animation><frame tileid="33" duration="400"/><frame tileid="80" duration="400"/><frame tileid="127" duration="400"/><frame tileid="80" duration="400"/></animation></tile>
 <tile id="34"><animation><frame tileid="34" duration="400"/><frame tileid="81" duration="400"/><frame tileid="128" duration="400"/><frame tileid="81" duration="400"/></animation></tile>
 <tile id="35"><animation><frame tileid="35" duration="400"/><frame tileid="82" duration="400"/><frame tileid="129" duration="400"/><frame tileid="82" duration="400"/></animation></tile>
 <tile id="36"><animation><frame tileid="36" duration="400"/><frame tileid="83" duration="400"/><frame tileid="130" duration="400"/><frame tileid="83" duration="400"/></animation></tile>
 <tile id="37"><animation><frame tileid="37" duration="400"/><frame tileid="84" duration="400"/><frame tileid="131" duration="400"/><frame tileid="84" duration="400"/></animation></tile>
 <tile id="38"><animation><frame tileid="38" duration="400"/><frame tileid="85" duration="400"/><frame tileid="132" duration="400"/><frame tileid="85" duration="400"/></animation></tile>
 <tile id="39"><animation><frame tileid="39" duration="400"/><frame tileid="86" duration="400"/><frame tileid="133" duration="400"/><frame tileid="86" duration="400"/></animation></tile>
 <tile id="40"><animation><frame tileid="40" duration="400"/><frame tileid="87" duration="400"/><frame tileid="134" duration="400"/><frame tileid="87" duration="400"/></animation></tile>
 <tile id="41"><animation><frame tileid="41" duration="400"/><frame tileid="88" duration="400"/><frame tileid="135" duration="400"/><frame tileid="88" duration="400"/></animation></tile>
 <tile id="42"><animation><frame tileid="42" duration="400"/><frame tileid="89" duration="400"/><frame tileid="136" duration="400"/><frame tileid="89" duration="400"/></animation></tile>
 <tile id="43"><animation><frame tileid="43" duration="400"/><frame tileid="90" duration="400"/><frame tileid="137" duration="400"/><frame tileid="90" duration="400"/></animation></tile>
 <tile id="44"><animation><frame tileid="44" duration="400"/><frame tileid="91" duration="400"/><frame tileid="138" duration="400"/><frame tileid="91" duration="400"/></animation></tile>
 <tile id="45"><animation><frame tileid="45" duration="400"/><frame tileid="92" duration="400"/><frame tileid="139" duration="400"/><frame tileid="92" duration="400"/></animation></tile>
 <tile id="46"><animation><frame tileid="46" duration="400"/><frame tileid="93" duration="400"/><frame tileid="140" duration="400"/><frame tileid="93" duration="400"/></animation></tile>
</tileset>
