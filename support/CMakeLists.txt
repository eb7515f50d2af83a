add_part(support FOLDERS . OPTIMISE 2 USES fmt::fmt utfcpp FastFloat::fast_float pugixml::pugixml PkgConfig::libxxhash)
