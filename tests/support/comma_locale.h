/* A locale that writes 2.5 as "2,5". */
#ifndef TESTS_COMMA_LOCALE_H
#define TESTS_COMMA_LOCALE_H

#include <stdbool.h>

/* Builds it in the working folder and enters it. Where that cannot be done, returns false. */
bool enter_decimal_comma_locale(void);

#endif
