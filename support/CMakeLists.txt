add_part(support FOLDERS . OPTIMISE 2 USES fmt::fmt utfcpp pugixml::pugixml PkgConfig::libxxhash)
