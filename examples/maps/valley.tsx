<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="valley" tilewidth="56" tileheight="64" tilecount="5" columns="5">
 <image source="valley-tiles.png" width="280" height="64"/>
 <tile id="0" type="grass">
  <properties>
   <property name="foot" type="float" value="1"/>
   <property name="horse" type="float" value="1"/>
  </properties>
 </tile>
 <tile id="1" type="forest">
  <properties>
   <property name="foot" type="float" value="2"/>
   <property name="horse" type="float" value="4"/>
   <property name="opaque" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2" type="hill">
  <properties>
   <property name="foot" type="float" value="3"/>
   <property name="horse" value="inf"/>
   <property name="opaque" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3" type="water">
  <properties>
   <property name="foot" value="inf"/>
   <property name="horse" value="inf"/>
   <property name="opaque" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="4" type="road">
  <properties>
   <property name="foot" type="float" value="1"/>
   <property name="horse" type="float" value="0.5"/>
  </properties>
 </tile>
</tileset>
