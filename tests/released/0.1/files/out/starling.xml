<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="starling.png" width="29" height="22">
  <SubTexture name="bar" x="0" y="18" width="20" height="4" />
  <SubTexture name="walk_1" x="18" y="0" width="11" height="7" rotated="true" frameX="-2" frameY="-1" frameWidth="12" frameHeight="12" />
  <SubTexture name="walk_2" x="18" y="9" width="11" height="5" rotated="true" frameX="-3" frameY="0" frameWidth="12" frameHeight="12" />
</TextureAtlas>
