<?xml version="1.0" encoding="UTF-8"?>
<font>
  <info face="Made" size="8" bold="0" italic="0" charset="" unicode="1" stretchH="100" smooth="1" aa="1" padding="0,0,0,0" spacing="2,2"/>
  <common lineHeight="9" base="7" scaleW="4" scaleH="4" pages="1" packed="0"/>
  <pages>
    <page id="0" file="bmfont-xml.png"/>
  </pages>
  <chars count="2">
    <char id="65" x="0" y="0" width="4" height="4" xoffset="0" yoffset="3" xadvance="5" page="0" chnl="15"/>
    <char id="66" x="0" y="0" width="4" height="4" xoffset="0" yoffset="3" xadvance="5" page="0" chnl="15"/>
  </chars>
</font>
