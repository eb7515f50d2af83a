// .NAME.snuglock. It can come with a clone, so whatever it holds must not touch a user's file. Its slashes
// and dots are taken out, so that no finding reaches beyond the scratch folder.
#include "builder/output/transaction.h"
#include "fuzz/reading.h"

void snug::test::fuzz_journal(std::span<const uint8_t> bytes) {
    std::string journal(as_text(bytes));
    std::erase_if(journal, [](char c) { return c == '/' || c == '.'; });
    std::ranges::replace(journal, '\n', '\0');
    const std::filesystem::path precious = scratch_file("a", "precious");
    scratch_file(".a.snugtmp", "other");
    scratch_file(".atlas.snuglock", journal);
    read_or_refuse("snugpack-fuzz",
                   [] { tool::Transaction::recover((scratch_folder() / "atlas").string()); });
    require(tool::read_if_present(precious.string()) == "precious",
            "a journal has changed a file that it did not know");
}
