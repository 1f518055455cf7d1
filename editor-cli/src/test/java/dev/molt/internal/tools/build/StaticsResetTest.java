package dev.molt.internal.tools.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;
import java.io.IOException;
import java.io.ObjectStreamClass;
import java.lang.reflect.Modifier;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The first play of a built game runs the JVM's own initialization, so each later play must give what the first gave.
 */
class StaticsResetTest {
    private static final String GAME = """
            import java.util.*;
            public class Game extends dev.molt.Component {
                static int score; static long big = 1L << 40; static double half = 0.5; static final List<String> ORDER = new ArrayList<>();
                static Game instance;
                static class Late { static final int SEEN = instance.level; static { ORDER.add("late"); } }
                static class Base { static int made; static { ORDER.add("base"); } }
                static class Sub extends Base { static { ORDER.add("sub" + made++); } }
                static class Plugin { static { ORDER.add("plugin"); } }
                static class Called { static { ORDER.add("called"); } static void load() {} }
                static class Items { public static final StringBuilder SWORD = new StringBuilder("sword"); }
                interface Shared { List<String> NAMES = new ArrayList<>(); long BORN = ORDER.size(); }
                static class User implements Shared {}
                enum Stat {
                    HP(score > 0 ? 1 : 10), MP { int casts; @Override int bump() { return ++casts + super.bump(); } };
                    static final Map<Integer, Stat> BY_START = new TreeMap<>();
                    static { for (Stat each : values()) BY_START.put(each.value, each); }
                    int value; long bumps; final List<Stat> self = new ArrayList<>(List.of(this));
                    Stat() { this(half > 0 ? 5 : 6); }
                    Stat(int start) { value = start; }
                    int bump() { bumps++; self.add(this); return ++value; }
                }
                int level;
                @Override public void start() {
                    instance = this; level = 7;
                    try {
                        new Sub(); Class.forName("Game$Plugin"); Called.load(); User.NAMES.add("a");
                        world().host(StringBuilder.class).append(List.of(Stat.HP.bump(), Stat.MP.bump(), Stat.HP.bumps, Stat.MP.self, Stat.BY_START,
                                Stat.valueOf("HP") == Stat.HP && EnumSet.allOf(Stat.class).contains(Stat.HP.self.get(0)), ++score, ++big, half /= 2, Late.SEEN,
                                Shared.NAMES, Shared.BORN, ((StringBuilder) Items.class.getField("SWORD").get(null)).append("+"), ++other.Front.hits, ORDER)).append("\\n");
                    } catch (ReflectiveOperationException e) { throw new IllegalStateException(e); }
                }
                @Override public void update(float dt) { if (world().frame() == 2) System.exit(4); }
                @Override public void onStopped() { world().host(StringBuffer.class).append(score); }
            }""";
    private static final String FRESH =
            "[11, 7, 1, [MP, MP], {5=MP, 10=HP}, true, 1, 1099511627777, 0.25, 7, [a], 4, sword+, 1,"
                    + " [base, sub0, plugin, called, late]]";
    private static final String SAVE =
            "public class Save implements java.io.Serializable { public static final int[] SLOTS = {1}; int gold; }";

    @TempDir
    static Path scratch;

    private static Path library;
    private final StringBuilder reports = new StringBuilder();
    private final StringBuffer scoresAtStop = new StringBuffer();

    @BeforeAll
    static void build() throws IOException {
        Path root = BuildFiles.folder(
                scratch.resolve("game"),
                "scenes/main.json",
                "{\"actors\": [{\"components\": [{\"script\": \"Game\"}]}]}",
                "scripts/Game.java",
                GAME,
                "scripts/Save.java",
                SAVE,
                "scripts/Table.java",
                "class Table { static int sum() { int n = 0; " + "n += Game.score;".repeat(7000) + " return n; } }",
                "scripts/other/Front.java",
                "package other; class Hidden { public static int hits; } public class Front extends Hidden {}");
        library = GameBuild.library(Project.at(root), List.of(), warning -> {});
    }

    @Test
    void eachStopAndEachNewEngineBeginsAfresh() throws Exception {
        try (URLClassLoader loader = LibraryBuildTest.loaderOf(library)) {
            try (Session session = open(loader)) {
                session.step(1);
                session.stop();
                session.step(1);
            }
            try (Session session = open(loader)) {
                session.step(1);
            }
            assertThat(Class.forName("Table", true, loader).getDeclaredFields())
                    .noneMatch(field -> Modifier.isStatic(field.getModifiers()));
        }
        assertThat(reports.toString().lines()).containsExactly(FRESH, FRESH, FRESH);
        assertThat(scoresAtStop).hasToString("111");
    }

    @Test
    void anEngineInUseKeepsItsStaticsWhenAnotherOpensOrStops() throws IOException {
        try (URLClassLoader loader = LibraryBuildTest.loaderOf(library);
                Session first = open(loader)) {
            first.step(1);
            try (Session second = open(loader)) {
                second.play();
                second.stop();
            }
        }
        assertThat(scoresAtStop).hasToString("1");
    }

    @Test
    void aScriptsExitStopsPlayAndLeavesTheHostRunning() throws IOException {
        try (URLClassLoader loader = LibraryBuildTest.loaderOf(library);
                Session session = open(loader)) {
            session.step(9);
            assertThat(session.state()).isEqualTo(PlayState.STOPPED);
            assertThat(scoresAtStop).hasToString("1");
        }
    }

    @Test
    void aSerializedSaveOfThePlainClassStillFits(@TempDir Path plain) throws Exception {
        String source =
                BuildFiles.folder(plain, "Save.java", SAVE).resolve("Save.java").toString();
        assertThat(javax.tools.ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source))
                .isZero();
        try (URLClassLoader before = LibraryBuildTest.loaderOf(plain);
                URLClassLoader built = LibraryBuildTest.loaderOf(library)) {
            assertThat(ObjectStreamClass.lookup(built.loadClass("Save")).getSerialVersionUID())
                    .isEqualTo(
                            ObjectStreamClass.lookup(before.loadClass("Save")).getSerialVersionUID());
        }
    }

    private Session open(ClassLoader loader) {
        return LibraryBuildTest.open(loader, reports, scoresAtStop);
    }
}
