#include "hosts/cli/job_runner.h"

#include "builder/jobs/watch.h"
#include "hosts/cli/commands.h"
#include "hosts/cli/console.h"
#include "hosts/cli/job_report.h"
#include "hosts/cli/progress_bar.h"
#include "support/error.h"

namespace snug::tool {

void JobRunner::add_to(SettingTable &table) {
    table.add_switch("check", checks_, "Write nothing; list the files that are out of date, with status 1");
    table.add_switch("watch", watches_, "Build again whenever an input changes").excludes({"check"});
    table.add_switch("json", prints_json_, "Print the files, pages, notices and errors as JSON");
    add_force(table, force_);
}

JobRunner::Ending JobRunner::run_once(const Jobs &jobs) const {
    ProgressBar bar;
    JobReport report(checks_, prints_json_);
    const auto on_result = [&](const JobResult &result) {
        bar.erase();
        report.add(result);
    };
    Batch batch(jobs, force_, {std::ref(bar), on_result});
    std::string fault = fault_of([&] { checks_ ? batch.check() : batch.write(); });
    bar.erase();
    report.finish(fault);
    return {std::move(fault), batch.was_interrupted()};
}

void JobRunner::report_fault(const std::string &fault) const {
    JobReport(checks_, prints_json_).finish(fault);
}

void JobRunner::run(const std::function<Jobs()> &list_jobs) const {
    if (!watches_) {
        Jobs jobs;
        const std::string fault = fault_of([&] { jobs = list_jobs(); });
        if (!fault.empty()) report_fault(fault);
        return throw_if_any({fault.empty() ? run_once(jobs).fault : fault});
    }
    const auto build = [&](const Jobs &changed) {
        const Ending ending = run_once(changed);
        tell(ending.fault);
        if (ending.was_interrupted) throw Interrupted("interrupted");
        return ending.fault.empty();
    };
    tell("watching; Ctrl-C ends it");
    watch_jobs(list_jobs, build, [&](const std::string &fault) {
        report_fault(fault);
        tell(fault);
    });
}

} // namespace snug::tool
