package dev.molt.internal.reload;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.Size;
import org.apache.commons.io.file.PathUtils;

/** A game that is reloaded with harmless edits ends in the same state as one that is not. */
class ReloadEquivalenceTest {
    private static final int FRAMES_BETWEEN_EDITS = 6;

    private static final String CELL = """
            public class Cell { /*fields*/
                public enum Kind { /*constants*/ RED, GREEN, BLUE }
                public record Edge(Cell to, Kind kind) {}
                public static int made; public final int id = made++; public int heat; public Object payload;
                public final List<Edge> edges = new ArrayList<>(); public final Map<Edge, Cell> routes = new LinkedHashMap<>(); public final Set<Cell> friends = new LinkedHashSet<>();
                public IntSupplier pulse() { /*code*/ int bias = heat; return () -> bias + heat + edges.size(); }
            }
            """;

    /** Each frame rewires the graph at random, and folds all that it can reach into a digest. */
    private static final String GAME = """
            /*fields*/ public long seed; long digest; Random dice; List<Cell> cells = new ArrayList<>(); List<IntSupplier> pulses = new ArrayList<>();
            Set<Cell> ranked = new TreeSet<>(Comparator.comparing((Cell c) -> -c.id));
            Cell any() { return cells.get(dice.nextInt(cells.size())); }
            Object wrap(Object inner) {
                return switch (dice.nextInt(9)) {
                    case 0 -> List.of(inner, any()); case 1 -> Optional.of(inner); case 2 -> new Object[] {inner, new Cell[] {any()}};
                    case 3 -> Map.of(any(), inner); case 4 -> new AtomicReference<>(inner); case 5 -> Collections.unmodifiableList(new LinkedList<>(List.of(inner)));
                    case 6 -> Set.of(any()); case 7 -> (Supplier<Object>) () -> inner;
                    default -> new Supplier<Object>() { public Object get() { return inner; } }; };
            }
            long read(Object o) {
                if (o instanceof Cell c) return cells.get(c.id) == c ? c.id + c.heat : -1;
                if (o instanceof Collection<?> all) return all.stream().mapToLong(each -> all.contains(each) ? read(each) : -1).sum();
                if (o instanceof Map<?, ?> map) return map.keySet().stream().mapToLong(key -> read(key) + read(map.get(key))).sum();
                if (o instanceof Object[] array) return read(Arrays.asList(array));
                if (o instanceof Cell.Edge edge) return read(edge.to()) + edge.kind().name().length();
                if (o instanceof Optional<?> maybe) return read(maybe.get());
                if (o instanceof AtomicReference<?> cell) return read(cell.get());
                return o instanceof Supplier<?> supplier ? read(supplier.get()) : o == null ? 0 : -1000;
            }
            public void update(float dt) { /*code*/
                if (dice == null) dice = new Random(seed);
                cells.add(new Cell());
                for (int i = 0; i < 6; i++) {
                    Cell c = any(); Cell.Edge edge = new Cell.Edge(any(), Cell.Kind.valueOf(List.of("RED", "GREEN", "BLUE").get(dice.nextInt(3))));
                    switch (dice.nextInt(7)) {
                        case 0 -> c.edges.add(edge); case 1 -> c.routes.put(edge, any()); case 2 -> c.friends.add(any()); case 3 -> c.heat++;
                        case 4 -> pulses.add(c.pulse()); case 5 -> ranked.add(c); default -> c.payload = wrap(c.payload == null ? wrap(any()) : c.payload); }
                }
                for (Cell c : cells) digest = digest * 31 + read(c.edges) + read(c.routes) + read(c.friends) + read(c.payload);
                for (Cell c : ranked) digest = digest * 31 + read(c);
                for (IntSupplier pulse : pulses) digest = digest * 31 + pulse.getAsInt();
            }
            """;

    enum Edit {
        ADD_HELPER_FIELD("Cell", "/*fields*/", "List<Cell> spare%d = new ArrayList<>();"),
        ADD_ENUM_CONSTANT("Cell", "/*constants*/", "EXTRA%d,"),
        ADD_LAMBDA_ABOVE("Cell", "/*code*/", "IntSupplier decoy%d = () -> heat;"),
        ADD_COMPONENT_FIELD("Game", "/*fields*/", "static long spare%d = 1;"),
        ADD_ANONYMOUS_CLASS_ABOVE("Game", "/*fields*/", "Object decoy%d = new Object() {};"),
        ADD_LINES("Game", "/*code*/", "\n\nint unused%d = 0;");

        private final String file;
        private final String marker;
        private final String insertion;

        Edit(String file, String marker, String insertion) {
            this.file = file;
            this.marker = marker;
            this.insertion = insertion;
        }
    }

    @Property(tries = 10, seed = "20260101", shrinking = ShrinkingMode.OFF)
    void reloadingChangesNothing(@ForAll long seed, @ForAll @Size(min = 2, max = 5) List<Edit> edits)
            throws IOException {
        assertThat(digestOf(seed, edits, edits.size())).isEqualTo(digestOf(seed, List.of(), edits.size()));
    }

    private static Object digestOf(long seed, List<Edit> edits, int stretches) throws IOException {
        Path folder = Files.createTempDirectory("molt-test");
        try (LiveGame game = new LiveGame(folder)) {
            game.source("Cell", CELL)
                    .script("Game", GAME)
                    .play()
                    .spawn("Game", "Game")
                    .set("Game", "seed", seed)
                    .step(FRAMES_BETWEEN_EDITS);
            for (int i = 0; i < stretches; i++) {
                if (i < edits.size()) {
                    Edit edit = edits.get(i);
                    game.change(edit.file, edit.marker, edit.marker + edit.insertion.formatted(i));
                }
                game.step(FRAMES_BETWEEN_EDITS);
            }
            assertThat(game.suspended()).isEmpty();
            return game.get("Game.digest");
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }
}
