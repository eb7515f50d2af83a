#include "hosts/cli/arguments.h"
#include "hosts/cli/console.h"
#include "support/error.h"

int main(int argc, char **argv) {
    using namespace snug::tool;
    enum ExitStatus { kDone = 0, kFailed = 1, kWrongUsage = 2 };
    try {
        const Values arguments = start_process(argc, argv);
        Program program = describe_program();
        const auto [command, lacks_command] = parse_arguments(program, arguments);
        if (command) command->run(command->settings);
        return lacks_command ? kWrongUsage : kDone;
    } catch (const UsageError &error) {
        tell(error.what());
        return kWrongUsage;
    } catch (const std::bad_alloc &) {
        write_to_stderr("snugpack: out of memory\n");
    } catch (const std::exception &error) {
        tell(error.what());
    }
    return kFailed;
}
