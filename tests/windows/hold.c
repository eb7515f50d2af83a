/* Keeps a file open, as a viewer or an editor would, until its input ends. It prints a line once it has it.
 *
 *     hold FILE SHARING      the sum of 1 to share reading, 2 writing and 4 removing
 */
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    HANDLE file =
        CreateFileA(argv[1], GENERIC_READ, strtoul(argv[2], NULL, 10), NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) return 1;
    (void)puts("held");
    (void)fflush(stdout);
    while (getchar() != EOF) {
    }
    return 0;
}
