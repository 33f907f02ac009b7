/* Builds the locale with localedef, since few machines have one installed. */
#include "comma_locale.h"

#include <locale.h>
#include <spawn.h>
#include <sys/wait.h>

#include "test.h"

extern char **environ;

bool enter_decimal_comma_locale(void)
{
    char *arguments[] = {"localedef", "-i", "de_DE", "-f", "ISO-8859-1", absolute_path("comma"), NULL};
    pid_t process = 0;
    int ending = 0;
    if (posix_spawnp(&process, arguments[0], NULL, NULL, arguments, environ) != 0 ||
        waitpid(process, &ending, 0) != process || ending != 0)
        return false;
    setenv("LOCPATH", absolute_path("."), 1);
    ck_assert_ptr_nonnull(setlocale(LC_ALL, "comma"));
    return true;
}
