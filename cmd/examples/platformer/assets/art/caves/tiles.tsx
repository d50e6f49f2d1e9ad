<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="256" columns="16">
 <image source="tiles.png" width="256" height="256"/>
 <tile id="198"><animation><frame tileid="194" duration="260"/><frame tileid="195" duration="260"/><frame tileid="196" duration="260"/><frame tileid="197" duration="260"/></animation></tile>
 <tile id="203"><animation><frame tileid="199" duration="260"/><frame tileid="200" duration="260"/><frame tileid="201" duration="260"/><frame tileid="202" duration="260"/></animation></tile>
 <tile id="206"><animation><frame tileid="204" duration="260"/><frame tileid="204" duration="260"/><frame tileid="205" duration="260"/><frame tileid="205" duration="260"/></animation></tile>
 <tile id="211"><animation><frame tileid="207" duration="260"/><frame tileid="208" duration="260"/><frame tileid="209" duration="260"/><frame tileid="210" duration="260"/></animation></tile>
 <tile id="216"><animation><frame tileid="212" duration="260"/><frame tileid="213" duration="260"/><frame tileid="214" duration="260"/><frame tileid="215" duration="260"/></animation></tile>
 <tile id="221"><animation><frame tileid="217" duration="260"/><frame tileid="218" duration="260"/><frame tileid="219" duration="260"/><frame tileid="220" duration="260"/></animation></tile>
 <tile id="226"><animation><frame tileid="222" duration="260"/><frame tileid="223" duration="260"/><frame tileid="224" duration="260"/><frame tileid="225" duration="260"/></animation></tile>
 <tile id="231"><animation><frame tileid="227" duration="260"/><frame tileid="228" duration="260"/><frame tileid="229" duration="260"/><frame tileid="230" duration="260"/></animation></tile>
 <tile id="232"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="3,10 13,10 13,16 3,16"/></object></objectgroup></tile>
 <tile id="241"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,11 16,11 16,16 0,16"/></object></objectgroup><animation><frame tileid="233" duration="120"/><frame tileid="234" duration="120"/><frame tileid="235" duration="120"/><frame tileid="236" duration="120"/><frame tileid="237" duration="120"/><frame tileid="238" duration="120"/><frame tileid="239" duration="120"/><frame tileid="240" duration="120"/></animation></tile>
 <tile id="243" type="oneWay"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,4 0,4"/></object></objectgroup></tile>
 <tile id="244" type="oneWay"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,4 0,4"/></object></objectgroup></tile>
 <tile id="245" type="oneWay"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,4 0,4"/></object></objectgroup></tile>
 <wangsets>
  <wangset name="ground" type="mixed" tile="-1">
   <wangcolor name="rock" color="#c08040" tile="-1" probability="1"/>
   <wangtile tileid="0" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="2" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="3" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="4" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="5" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="6" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="7" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="8" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="9" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="10" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="11" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="12" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="13" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="14" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="15" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="16" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="17" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="18" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="19" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="20" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="21" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="22" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="23" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="24" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="25" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="26" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="27" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="28" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="29" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="30" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="31" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="32" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="33" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="34" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="35" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="36" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="37" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="38" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="39" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="40" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="41" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="42" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="43" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="44" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="45" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="46" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="47" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="48" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="49" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="50" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="51" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="52" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="53" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="54" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="55" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="56" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="57" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="58" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="59" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="60" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="61" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="62" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="63" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="64" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="65" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="66" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="67" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="68" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="69" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="70" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="71" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="72" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="73" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="74" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="75" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="76" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="77" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="78" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="79" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="80" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="81" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="82" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="83" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="84" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="85" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="86" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="87" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="88" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="89" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="90" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="91" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="92" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="93" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="94" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="95" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="96" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="97" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="98" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="99" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="100" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="101" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="102" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="103" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="104" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="105" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="106" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="107" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="108" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="109" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="110" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="111" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="112" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="113" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="114" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="115" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="116" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="117" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="118" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="119" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="120" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="121" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="122" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="123" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="124" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="125" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="126" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="127" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="128" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="129" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="130" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="131" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="132" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="133" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="134" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="135" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="136" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="137" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="138" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="139" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="140" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="141" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="142" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="143" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="144" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="145" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="146" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="147" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="148" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="149" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="150" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="151" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="152" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="153" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="154" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="155" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="156" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="157" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="158" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="159" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="160" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="161" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="162" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="163" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="164" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="165" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="166" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="167" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="168" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="169" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="170" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="171" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="172" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="173" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="174" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="175" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="176" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="177" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="178" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="179" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="180" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="181" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="182" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="183" wangid="1,0,0,0,0,0,0,0"/>
  </wangset>
 </wangsets>
</tileset>
