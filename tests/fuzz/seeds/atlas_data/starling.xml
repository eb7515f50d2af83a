<TextureAtlas imagePath="a.png"><SubTexture name="a" x="3" y="1" width="6" height="9" rotated="true" frameX="-3" frameY="-4" frameWidth="16" frameHeight="33"/></TextureAtlas>
