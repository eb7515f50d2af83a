// snugpack.toml, through the flags of `sheet` to its jobs. None of them is built.
#include "fuzz/reading.h"
#include "hosts/project/jobs.h"

void snug::test::fuzz_project(std::span<const uint8_t> bytes) {
    read_or_refuse("snugpack.toml", [&] {
        for (const tool::SheetJob &job :
             tool::list_project_jobs(scratch_file("snugpack.toml", as_text(bytes)))) {
            require(!job.inputs.empty() && !job.output.empty() && job.format != nullptr,
                    "a job is not whole");
            tool::SpriteSettings settings = job.sprites;
            for (const tool::SpriteRule &rule : job.rules) rule.apply(settings);
        }
    });
}
