/* The nearest-seed search against brute force. */

#include "core/nearest.h"

#include "support.h"

static int64_t
cost (const uint32_t *ranks, SoRect window, uint32_t seed, int x, int y)
{
  int64_t dx = window.x + (int) seed % window.width - x;
  int64_t dy = window.y + (int) seed / window.width - y;

  return ((dx * dx + dy * dy) << SO_NEAREST_RANK_BITS) + ranks[seed];
}

static void
one_random_plane (void)
{
  SoRect    window = random_part ((SoRect) { -10, -10, 24, 24 });
  SoRect    area = random_part (window);
  int       reach = random_int (0, 30);
  int       rarity = random_int (1, 40);
  uint32_t *ranks = test_alloc (so_rect_area (window), sizeof *ranks);
  uint32_t *nearest = test_alloc (so_rect_area (area), sizeof *nearest);

  for (size_t i = 0; i < so_rect_area (window); i++)
    if (random_int (0, rarity) == 0)
      ranks[i] = (uint32_t) random_int (1, (1 << SO_NEAREST_RANK_BITS) - 1);
  CHECK (so_nearest (ranks, window, area, reach, nearest), "out of memory");

  for (int y = area.y; y < so_rect_bottom (area); y++)
    for (int x = area.x; x < so_rect_right (area); x++)
      {
        int64_t  lowest = ((int64_t) reach * reach + 1) << SO_NEAREST_RANK_BITS;
        uint32_t expected = SO_NEAREST_NONE;

        for (uint32_t seed = 0; seed < so_rect_area (window); seed++)
          if (ranks[seed] && cost (ranks, window, seed, x, y) < lowest)
            {
              lowest = cost (ranks, window, seed, x, y);
              expected = seed;
            }
        CHECK (nearest[so_rect_index (area, x, y)] == expected, "wrong seed at %d, %d", x, y);
      }
}

static void
finds_the_nearest_seed_and_breaks_ties_by_rank (void)
{
  for_each_seed (1000, one_random_plane);
}

RUN_TESTS (TEST (finds_the_nearest_seed_and_breaks_ties_by_rank))
