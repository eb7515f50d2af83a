<snugpack-wallpaper version="1"><setting key="picture-uri" before="'a&amp;b'" installed="'c'"/></snugpack-wallpaper>
