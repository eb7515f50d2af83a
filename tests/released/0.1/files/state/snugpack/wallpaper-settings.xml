<snugpack-wallpaper version="1">
  <setting key="picture-uri" before="'file:///old.jpg'" installed="'file:///tmp/show.xml'" />
  <setting key="picture-options" before="'zoom'" installed="'scaled'" />
  <setting key="picture-uri-dark" before="'file:///usr/share/backgrounds/gnome/adwaita-d.webp'" installed="'file:///tmp/show.xml'" />
</snugpack-wallpaper>
