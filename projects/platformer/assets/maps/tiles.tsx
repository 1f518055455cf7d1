<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tiles" tilewidth="16" tileheight="16" tilecount="112" columns="16">
 <image source="tiles.png" width="256" height="112"/>
 <tile id="41">
  <animation>
   <frame tileid="41" duration="180"/>
   <frame tileid="42" duration="180"/>
   <frame tileid="43" duration="180"/>
   <frame tileid="44" duration="180"/>
  </animation>
 </tile>
 <tile id="48">
  <animation>
   <frame tileid="48" duration="600"/>
   <frame tileid="49" duration="600"/>
  </animation>
 </tile>
 <tile id="50">
  <animation>
   <frame tileid="50" duration="750"/>
   <frame tileid="51" duration="750"/>
  </animation>
 </tile>
 <tile id="57">
  <animation>
   <frame tileid="57" duration="120"/>
   <frame tileid="58" duration="120"/>
   <frame tileid="59" duration="120"/>
  </animation>
 </tile>
</tileset>
