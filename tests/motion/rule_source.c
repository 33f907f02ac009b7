/* What a rule's text may hold, and how its mistakes are reported. */
#include "probe_rule.h"

#define SUMS "struct Sums { float n; };\n"
#define MEET "void meet(Sums *sums, const Agent *me, const Neighbour *other) { sums->n += 1; }\n"
#define UPDATE(body) "void update(Agent *me, const Sums *sums) { " body " }\n"

static const char *const mistakes[][2] = {
    {MEET UPDATE(""), "r.cl:1: the rule has no 'Sums'"},
    {SUMS "/* void meet() {} */\n" UPDATE(""), "r.cl:1: the rule has no 'meet'"},
    {SUMS MEET "void update(Agent *me, const Sums *sums);", "r.cl:1: the rule has no 'update'"},
    {SUMS "int f(int n) { return n < 2 ? 1 : f(n - 1) + f(n - 2); }\n" MEET UPDATE(""),
     "r.cl:2: 'f' calls itself"},
    {"int g(int n);\n#define G g\nint f(int n) { return G(n); }\nint g(int n) { return f(n); }\n" SUMS MEET
         UPDATE(""),
     "r.cl:3: 'f' calls itself"},
    {SUMS MEET UPDATE("me->velocity.x = native_sin(1);"), "r.cl:3: 'native_sin' differs between devices"},
    {SUMS "void meet(Sums *sums, const Agent *me, const Neighbour *other) {\n" UPDATE(""),
     "r.cl:2: this { is never"},
    {SUMS MEET "}\n" UPDATE(""), "r.cl:3: this } closes nothing"},
    {SUMS MEET "void update(Sums *sums, Agent *me) {}", "r.cl:3:6: conflicting types for 'update'"},
    {SUMS MEET UPDATE("me->speed = 1;"), "r.cl:3:48: no member named 'speed'"},
};

TEST(a_kinds_exact_spelling_outranks_one_with_a_dash)
{
    throng_scene *scene = make_scene("kinds: {b_c.spawn.count: 1, b-c.spawn.count: 2, d-e.spawn.count: 4}");
    const char *code = SUMS MEET UPDATE("me->removed = me->kind == KIND_b_c || me->kind == KIND_d_e;");
    ASSERT_OK(throng_scene_set_rule(scene, "r.cl", code, NULL), "");
    throng_world_def def = define_world("kinds.a: {}");
    def.scene = scene;
    def.allow_code = 1;
    throng_world *world = create_world(&def);
    run_steps(world, 1);
    ck_assert_uint_eq(throng_agent_count(world), 2);
    throng_world_destroy(world);
}

TEST(each_mistake_is_named_with_its_line)
{
    throng_world *world = make_world("kinds.a.spawn.count: 10");
    throng_scene *scene = make_scene("kinds.a.spawn.count: 10");
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        ASSERT_OK(throng_scene_set_rule(scene, "r.cl", mistakes[i][0], NULL), "");
        ASSERT_STATUS(throng_world_apply(world, scene), THRONG_BAD_INPUT, mistakes[i][1]);
        ASSERT_CONTAINS(throng_world_error(world), mistakes[i][1]);
    }
    run_steps(world, 1);
    throng_world_destroy(world);
}

TEST(a_compile_error_names_the_file_that_holds_the_code)
{
    throng_world_def def =
        define_world("kinds.a:\nrule:\n  code: |\n    " SUMS "    " MEET "    " UPDATE("oops;"));
    ASSERT_CONTAINS(creation_refusal(&def, THRONG_BAD_INPUT), "test.yaml:6:");
    write_text("a \"b\" \\ ?\?= \xC3\xA9.cl",
               "\xEF\xBB\xBF// saved on Windows\r\n" SUMS MEET UPDATE("oops;"));
    def = define_world("kinds.a:\nrule.file: 'a \"b\" \\ ?\?= \xC3\xA9.cl'");
    def.allow_code = 1;
    ASSERT_CONTAINS(creation_refusal(&def, THRONG_BAD_INPUT), "a \"b\" \\ ?\?= \xC3\xA9.cl:4:");
}

/* Its names are also the engine's or OpenCL's. */
static const char first_attempt[] =
    "bounds.type: open\n"
    "kinds: {a.spawn.count: 0, sea-cow: {}}\n"
    "rule:\n"
    "  parameters: {mix: 0.5, degrees: 2}\n"
    "  fields: {log: 0, length: 0}\n"
    "  code: |\n"
    "    #define lane 4\n"
    "    typedef struct { float3 pull; int rings[lane]; bool any; } Sums;\n"
    "    typedef struct Pair { float low, high; } Pair;\n"
    "    enum { COLUMN_X = 10, Word };\n"
    "    constant float weights[lane] = {1, 2, 4, 8}, unit = 1.0;\n"
    "    float wrap(float x) { return clamp(x, 0.0, 3.0); } // }\n"
    "    static inline int search(float x) { int search = 0; while (search + 1 <= wrap(x)) search++; return "
    "search; }\n"
    "    float rotate(Pair p) { return p.high - p.low; }\n"
    "    void meet(Sums *sums, const Agent *me, const Neighbour *other) {\n"
    "        float3 to = to_float3(other->offset);\n"
    "        sums->pull += normalize(to) * dot(to, to) / distance(to, (float3)0);\n"
    "        sums->rings[search(other->distance)]++;\n"
    "        sums->any = true;\n"
    "    }\n"
    "    void update(Agent *me, const Sums *sums) {\n"
    "        if (!sums->any) return;\n"
    "        for (int ring = 0; ring < lane; ring++) me->log += weights[ring] * sums->rings[ring] * unit;\n"
    "        me->length = length(sums->pull) + rotate((Pair){COLUMN_X, Word});\n"
    "        me->length += 10 * KIND_sea_cow * vector_length(vector_limit(to_vector(sums->pull), 2));\n"
    "        me->velocity = to_vector(cross(sums->pull, (float3)(0, me->parameters.mix * "
    "me->parameters.degrees, 0)));\n"
    "    }\n";

TEST(a_rule_may_use_vectors_loops_arrays_helpers_and_any_names)
{
    throng_world *world = make_world(first_attempt);
    agent agents[] = {
        {.position = {0, 0, 0}}, {.position = {1.5, 0, 0}}, {.position = {0, 0, 2}}, {.position = {50}}};
    spawn_agents(world, agents, COUNT_OF(agents));
    run_steps(world, 1);
    const float *weighted = read_field(world, "log");
    ck_assert(weighted[0] == 6 && weighted[1] == 6 && weighted[2] == 8 && weighted[3] == 0);
    ck_assert_float_eq_tol(read_field(world, "length")[0], 3.5F + 10 * 2, 1e-4F);
    ck_assert_double_lt(distance_between(read_agents(world)->velocity, (double[]){-2, 0, 1.5}), 1e-5);
    throng_world_destroy(world);
}
