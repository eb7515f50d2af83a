add_part(support FOLDERS . OPTIMISE 2 USES fmt::fmt Iconv::Iconv pugixml::pugixml PkgConfig::libxxhash)
