/* Points the shared library's table of imports at allocators that can fail. Defining malloc in this program
 * would instead come between every other test and the sanitisers. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for dladdr1 */
#include "shortage.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include "support/test.h"

static struct {
    bool active, lasting, felt;
    uint32_t granted;
} shortage;

static bool is_refused(void)
{
    if (!shortage.active)
        return false;
    if (shortage.granted > 0) {
        shortage.granted--;
        return false;
    }
    shortage.felt = true;
    shortage.active = shortage.lasting;
    errno = ENOMEM;
    return true;
}

static void *scarce_malloc(size_t size)
{
    return is_refused() ? NULL : malloc(size);
}

static void *scarce_calloc(size_t count, size_t size)
{
    return is_refused() ? NULL : calloc(count, size);
}

static void *scarce_realloc(void *old, size_t size)
{
    return is_refused() ? NULL : realloc(old, size);
}

static char *scarce_strdup(const char *text)
{
    return is_refused() ? NULL : strdup(text);
}

typedef void any_function(void);

static const struct {
    const char *name;
    any_function *replacement;
} allocators[] = {{"malloc", (any_function *)scarce_malloc},
                  {"calloc", (any_function *)scarce_calloc},
                  {"realloc", (any_function *)scarce_realloc},
                  {"strdup", (any_function *)scarce_strdup}};

/* ELF gives addresses as integers. NOLINTBEGIN(performance-no-int-to-ptr) */

static uintptr_t dynamic_entry(const struct link_map *library, Elf64_Sxword tag)
{
    for (const Elf64_Dyn *entry = library->l_ld; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag)
            return entry->d_un.d_val;
    return 0;
}

static void redirect(const struct link_map *library, Elf64_Sxword table_tag, Elf64_Sxword size_tag)
{
    const Elf64_Sym *symbols = (const Elf64_Sym *)dynamic_entry(library, DT_SYMTAB);
    const char *names = (const char *)dynamic_entry(library, DT_STRTAB);
    const Elf64_Rela *imports = (const Elf64_Rela *)dynamic_entry(library, table_tag);
    const uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
    for (size_t i = 0; i < dynamic_entry(library, size_tag) / sizeof *imports; i++)
        for (size_t which = 0; which < COUNT_OF(allocators); which++) {
            if (strcmp(names + symbols[ELF64_R_SYM(imports[i].r_info)].st_name, allocators[which].name) != 0)
                continue;
            const uintptr_t place = library->l_addr + imports[i].r_offset;
            ck_assert_int_eq(mprotect((void *)(place - place % page), page, PROT_READ | PROT_WRITE), 0);
            *(any_function **)place = allocators[which].replacement;
        }
}

/* NOLINTEND(performance-no-int-to-ptr) */

void shortage_begin(uint32_t granted, bool lasting)
{
    static struct link_map *library;
    if (!library) {
        Dl_info found;
        ck_assert(dladdr1(throng_version(), &found, (void **)&library, RTLD_DL_LINKMAP));
        redirect(library, DT_JMPREL, DT_PLTRELSZ);
        redirect(library, DT_RELA, DT_RELASZ);
    }
    shortage.active = true;
    shortage.lasting = lasting;
    shortage.felt = false;
    shortage.granted = granted;
}

bool shortage_end(void)
{
    shortage.active = false;
    return shortage.felt;
}
