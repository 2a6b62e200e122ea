/* A wildfire on a grid of hills: terrain, drainage, fuel, wind, spread, smoke
   and the crews' routes. All arithmetic is in integers, so the one checksum that
   it prints does not depend on the number of threads. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WIDTH 40
#define HEIGHT 32
#define CELLS (WIDTH * HEIGHT)
#define HOURS 18
#define FAR 1000000
#define AT(x, y) ((y) * WIDTH + (x))

typedef enum { GRASS, SHRUB, FOREST, ROCK, WATER, COVERS } Cover;
typedef enum { UNBURNT, BURNING, BURNT } Phase;

typedef struct {
    int load;      /* hours for which a cell burns */
    int ignition;  /* heat that it takes to light it */
    int intensity; /* heat that it gives off each hour */
    int travel;    /* minutes to cross it on foot */
} Fuel;

typedef struct {
    int east, north;
    int humidity;
} Weather;

typedef struct {
    int *elevation;
    int *wetness;
    unsigned char *cover;
} Land;

typedef struct {
    unsigned char *phase;
    int *heat;
    int *remaining;
    int *smoke;
} Fire;

typedef struct {
    int burning, burnt;
    int front;
    int thickest;
} Report;

typedef struct {
    int size;
    int cell[4 * CELLS];
    int cost[4 * CELLS];
} Heap;

static const Fuel fuels[COVERS] = {
    [GRASS] = {1, 30, 60, 4},
    [SHRUB] = {2, 55, 70, 7},
    [FOREST] = {4, 90, 85, 10},
    [ROCK] = {0, FAR, 0, 14},
    [WATER] = {0, FAR, 0, 60},
};
static const int step_x[8] = {1, 0, -1, 0, 1, -1, -1, 1};
static const int step_y[8] = {0, 1, 0, -1, 1, 1, -1, -1};

/* ---- Utilities ---- */

static void *zeroed(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (memory == NULL) {
        fputs("out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

static uint32_t scramble(uint32_t x)
{
    x = (x ^ (x >> 15)) * 0x2c9277b5u;
    x = (x ^ (x >> 13)) * 0x5f356495u;
    return x ^ (x >> 16);
}

static uint32_t mix(uint32_t sum, int value)
{
    return sum * 31u + (uint32_t)value;
}

static int clamp(int value, int low, int high)
{
    return value < low ? low : value > high ? high : value;
}

static int on_map(int x, int y)
{
    return x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT;
}

static uint32_t digest(const int *field)
{
    uint32_t sum = 0;
#pragma omp parallel for simd reduction(+: sum)
    for (int i = 0; i < CELLS; i++)
        sum += (uint32_t)field[i] * (uint32_t)(2 * i + 1);
    return sum;
}

/* ---- The land ---- */

static int lattice(int x, int y, int octave)
{
    return (int)(scramble((uint32_t)(x + 57 * y + 4001 * octave)) % 256u);
}

/* Interpolates between random heights that lie `span` cells apart. */
static int noise(int x, int y, int span)
{
    const int gx = x / span, gy = y / span;
    const int fx = x % span, fy = y % span;
    const int low = lattice(gx, gy, span) * (span - fx) + lattice(gx + 1, gy, span) * fx;
    const int high = lattice(gx, gy + 1, span) * (span - fx) + lattice(gx + 1, gy + 1, span) * fx;
    return (low * (span - fy) + high * fy) / (span * span);
}

static void raise_hills(int *elevation)
{
#pragma omp parallel for collapse(2) schedule(static)
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            int height = 0;
            for (int span = 16; span >= 2; span /= 2)
                height += noise(x, y, span) * span / 8;
            elevation[AT(x, y)] = height;
        }
    }
}

/* Returns the lowest neighbour, or the cell itself if that is a pit. */
static int downhill(const int *elevation, int cell)
{
    int lowest = cell;
    for (int k = 0; k < 8; k++) {
        const int x = cell % WIDTH + step_x[k], y = cell / WIDTH + step_y[k];
        if (on_map(x, y) && elevation[AT(x, y)] < elevation[lowest])
            lowest = AT(x, y);
    }
    return lowest;
}

/* One drop falls on each cell, and wets every cell on its way down. */
static void drain(const int *elevation, int *wetness)
{
#pragma omp parallel for schedule(dynamic, 64)
    for (int start = 0; start < CELLS; start++) {
        int cell = start, previous;
        do {
#pragma omp atomic update
            wetness[cell]++;
            previous = cell;
            cell = downhill(elevation, cell);
        } while (cell != previous);
    }
}

static void plant(Land *land)
{
    const int *elevation = land->elevation, *wetness = land->wetness;
    unsigned char *cover = land->cover;
    int summit = 0;

#pragma omp parallel
    {
#pragma omp for reduction(max: summit)
        for (int i = 0; i < CELLS; i++)
            if (elevation[i] > summit)
                summit = elevation[i];
#pragma omp for nowait
        for (int i = 0; i < CELLS; i++) {
            if (wetness[i] > 70)
                cover[i] = WATER;
            else if (elevation[i] * 20 > summit * 19)
                cover[i] = ROCK;
            else if (wetness[i] > 5)
                cover[i] = FOREST;
            else
                cover[i] = scramble((uint32_t)i) % 3u ? GRASS : SHRUB;
        }
    }
}

static Land survey(void)
{
    Land land = {
        .elevation = zeroed(CELLS, sizeof(int)),
        .wetness = zeroed(CELLS, sizeof(int)),
        .cover = zeroed(CELLS, 1),
    };
    raise_hills(land.elevation);
    drain(land.elevation, land.wetness);
    plant(&land);
    return land;
}

/* ---- The fire ---- */

static Weather forecast(int hour)
{
    Weather weather = {.east = 3, .north = 1, .humidity = 30};
    switch (hour / 6) {
    case 0:
        weather.humidity += 10 - hour;
        break;
    case 1: /* The afternoon wind veers and freshens. */
        weather.east = 5;
        weather.north = hour - 8;
        break;
    default:
        weather.east = 2;
        weather.humidity += 2 * (hour - 12);
        break;
    }
    return weather;
}

static void light(Fire *fire, const Land *land, int x, int y)
{
    for (int k = 0; k < 8; k++) {
        const int cell = AT(x + step_x[k], y + step_y[k]);
        if (fuels[land->cover[cell]].load == 0)
            continue;
        fire->phase[cell] = BURNING;
        fire->remaining[cell] = fuels[land->cover[cell]].load;
    }
}

/* Fire runs faster uphill and downwind. */
static int heat_from(const Land *land, const Weather *weather, int source, int cell, int k)
{
    const int slope = clamp(land->elevation[cell] - land->elevation[source], -30, 30);
    const int wind = -(weather->east * step_x[k] + weather->north * step_y[k]);
    const int percent = clamp(70 + slope + 12 * wind, 5, 200);
    return fuels[land->cover[source]].intensity * percent / (k < 4 ? 100 : 141);
}

static void radiate(Fire *fire, const Land *land, const Weather *weather)
{
#pragma omp parallel for default(none) shared(fire, land, weather, step_x, step_y) \
    schedule(guided)
    for (int cell = 0; cell < CELLS; cell++) {
        if (fire->phase[cell] != UNBURNT)
            continue;
        int gained = 0;
        for (int k = 0; k < 8; k++) {
            const int x = cell % WIDTH + step_x[k], y = cell / WIDTH + step_y[k];
            if (on_map(x, y) && fire->phase[AT(x, y)] == BURNING)
                gained += heat_from(land, weather, AT(x, y), cell, k);
        }
        fire->heat[cell] = fire->heat[cell] * 3 / 4 + gained;
    }
}

static void consume(Fire *fire, const Land *land, int humidity)
{
#pragma omp parallel for firstprivate(humidity)
    for (int cell = 0; cell < CELLS; cell++) {
        const Fuel *fuel = &fuels[land->cover[cell]];
        if (fire->phase[cell] == BURNING) {
            fire->smoke[cell] += 16 * fuel->intensity;
            if (--fire->remaining[cell] == 0)
                fire->phase[cell] = BURNT;
        } else if (fire->phase[cell] == UNBURNT &&
                   fire->heat[cell] > fuel->ignition + humidity / 2) {
            fire->phase[cell] = BURNING;
            fire->remaining[cell] = fuel->load;
        }
    }
}

/* Returns the northernmost burning cell, or -1 if the fire is out. */
static int leading_edge(const unsigned char *phase, int count, int *burning)
{
    int front = -1, alight = 0;
#pragma omp parallel for num_threads(4) schedule(static) reduction(+: alight) \
    firstprivate(front) lastprivate(conditional: front)
    for (int cell = 0; cell < count; cell++) {
        if (phase[cell] == BURNING) {
            alight++;
            front = cell;
        }
    }
    *burning = alight;
    return front;
}

static Report observe(const Fire *fire)
{
    Report report = {0};
    int burnt = 0, thickest = 0;

    report.front = leading_edge(fire->phase, CELLS, &report.burning);
#pragma omp parallel for reduction(+: burnt) reduction(max: thickest)
    for (int cell = 0; cell < CELLS; cell++) {
        burnt += fire->phase[cell] == BURNT;
        thickest = fire->smoke[cell] > thickest ? fire->smoke[cell] : thickest;
    }
    report.burnt = burnt;
    report.thickest = thickest;
    return report;
}

/* ---- The smoke ---- */

static void blow(int *smoke, int east, int north)
{
    int *moved = zeroed(CELLS, sizeof *moved);
    const int dx = clamp(east, -1, 1), dy = clamp(north, -1, 1);

#pragma omp target data map(tofrom: smoke[0:CELLS]) map(alloc: moved[0:CELLS])
    {
#pragma omp target teams distribute parallel for collapse(2)
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++) {
                const int upwind = on_map(x - dx, y - dy) ? smoke[AT(x - dx, y - dy)] : 0;
                moved[AT(x, y)] = (smoke[AT(x, y)] + 3 * upwind) / 4;
            }
        }
#pragma omp target teams distribute parallel for
        for (int i = WIDTH; i < CELLS - WIDTH; i++)
            smoke[i] = (4 * moved[i] + moved[i - WIDTH] + moved[i + WIDTH]) / 7;
    }
    free(moved);
}

/* Counts the cells in each band of air quality. */
static uint32_t air_quality(const int *smoke)
{
    int bands[6] = {0};
    uint32_t sum = 0;

#pragma omp parallel for reduction(+: bands[:6])
    for (int i = 0; i < CELLS; i++) {
        int band = 0;
        for (int level = smoke[i]; level > 8 && band < 5; level /= 3)
            band++;
        bands[band]++;
    }
    for (int band = 0; band < 6; band++)
        sum = mix(sum, bands[band]);
    return sum;
}

/* ---- The crews ---- */

static void push(Heap *heap, int cell, int cost)
{
    int slot = heap->size++;
    for (; slot > 0 && heap->cost[(slot - 1) / 2] > cost; slot = (slot - 1) / 2) {
        heap->cell[slot] = heap->cell[(slot - 1) / 2];
        heap->cost[slot] = heap->cost[(slot - 1) / 2];
    }
    heap->cell[slot] = cell;
    heap->cost[slot] = cost;
}

static int pop(Heap *heap)
{
    const int top = heap->cell[0], last = --heap->size;
    int slot = 0;
    while (2 * slot + 1 < last) {
        int child = 2 * slot + 1;
        if (child + 1 < last && heap->cost[child + 1] < heap->cost[child])
            child++;
        if (heap->cost[child] >= heap->cost[last])
            break;
        heap->cell[slot] = heap->cell[child];
        heap->cost[slot] = heap->cost[child];
        slot = child;
    }
    heap->cell[slot] = heap->cell[last];
    heap->cost[slot] = heap->cost[last];
    return top;
}

/* Finds the minutes from a station to every cell, around the flames. */
static void walk_from(int station, const Land *land, const Fire *fire, int *minutes)
{
    Heap *heap = zeroed(1, sizeof *heap);

    for (int i = 0; i < CELLS; i++)
        minutes[i] = FAR;
    minutes[station] = 0;
    push(heap, station, 0);
    while (heap->size > 0) {
        const int cell = pop(heap);
        for (int k = 0; k < 4; k++) {
            const int x = cell % WIDTH + step_x[k], y = cell / WIDTH + step_y[k];
            if (!on_map(x, y) || fire->phase[AT(x, y)] == BURNING)
                continue;
            const int climb = abs(land->elevation[AT(x, y)] - land->elevation[cell]) / 8;
            const int arrival = minutes[cell] + fuels[land->cover[AT(x, y)]].travel + climb;
            if (arrival < minutes[AT(x, y)]) {
                minutes[AT(x, y)] = arrival;
                push(heap, AT(x, y), arrival);
            }
        }
    }
    free(heap);
}

static uint32_t dispatch(const Land *land, const Fire *fire)
{
    const int stations[3] = {AT(0, 0), AT(WIDTH - 1, 4), AT(6, HEIGHT - 1)};
    int *nearest = zeroed(CELLS, sizeof *nearest);

    for (int i = 0; i < CELLS; i++)
        nearest[i] = FAR;
#pragma omp parallel
#pragma omp single
    for (int crew = 0; crew < 3; crew++) {
#pragma omp task firstprivate(crew) shared(nearest)
        {
            int minutes[CELLS];
            walk_from(stations[crew], land, fire, minutes);
#pragma omp critical(merge)
            for (int i = 0; i < CELLS; i++)
                if (minutes[i] < nearest[i])
                    nearest[i] = minutes[i];
        }
    }
    const uint32_t sum = digest(nearest);
    free(nearest);
    return sum;
}

/* ---- The day ---- */

static uint32_t pass_hour(Fire *fire, const Land *land, int hour, uint32_t sum)
{
    const Weather weather = forecast(hour);

    radiate(fire, land, &weather);
    consume(fire, land, weather.humidity);
    blow(fire->smoke, weather.east, weather.north);

    const Report report = observe(fire);
    sum = mix(sum, report.burning);
    sum = mix(sum, report.burnt);
    sum = mix(sum, report.front);
    return mix(sum, report.thickest);
}

static uint32_t simulate(void)
{
    Land land = survey();
    Fire fire = {
        .phase = zeroed(CELLS, 1),
        .heat = zeroed(CELLS, sizeof(int)),
        .remaining = zeroed(CELLS, sizeof(int)),
        .smoke = zeroed(CELLS, sizeof(int)),
    };
    uint32_t sum = digest(land.elevation) ^ digest(land.wetness);

    memset(fire.phase, UNBURNT, CELLS);
    light(&fire, &land, 6, 9);
    for (int hour = 0; hour < HOURS; hour++) {
        sum = pass_hour(&fire, &land, hour, sum);
        if (hour % 6 == 5)
            sum = sum * 33u + dispatch(&land, &fire);
    }
    sum = sum * 33u + air_quality(fire.smoke);
    sum = sum * 33u + digest(fire.heat);

    free(fire.smoke);
    free(fire.remaining);
    free(fire.heat);
    free(fire.phase);
    free(land.cover);
    free(land.wetness);
    free(land.elevation);
    return sum;
}

int main(void)
{
    uint32_t checksum = simulate();
    printf("checksum=%u\n", (unsigned)checksum);
    return 0;
}
