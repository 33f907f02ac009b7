/* A benchmark's result on standard output. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "rounds.h"

void report_print(const measurement *bench);
void report_write_json(const measurement *bench);

#endif
