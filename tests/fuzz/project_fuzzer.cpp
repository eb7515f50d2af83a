// snugpack.toml, through the tables of settings to its jobs. None of them is built.
#include "builder/jobs/sheet_job.h"
#include "fuzz/reading.h"
#include "hosts/project/jobs.h"

void snug::test::fuzz_project(std::span<const uint8_t> bytes) {
    tool::Jobs jobs;
    read_or_refuse("snugpack.toml",
                   [&] { jobs = tool::list_project_jobs(*stream_of("snugpack.toml", as_text(bytes))); });
    for (const std::shared_ptr<tool::Job> &job : jobs) {
        require(!job->atlas().name.empty(), "a job is not whole");
        if (const auto *sheet = dynamic_cast<const tool::SheetJob *>(job.get()))
            require(tool::Selector(sheet->sheet).source_for("walk_1.png", "walk_1.png").settings != nullptr,
                    "a rule is not valid");
    }
}
