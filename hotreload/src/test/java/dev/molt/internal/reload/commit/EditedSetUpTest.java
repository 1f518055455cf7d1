package dev.molt.internal.reload.commit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.core.project.Settings;
import dev.molt.internal.history.TimeTest;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class EditedSetUpTest extends TimeTest {
    private static final String A = """
            int hp = 5; int armour = Level.armour(); int size; int ticks; Skin skin = new Skin(2); /*field*/
            public A() { Level.count(1); /*constructor*/ }
            public void start() { /*first*/ int scale = 3; size = scale; Level.build(world()); dress(); shared();
                List.of("x").forEach(name -> world().spawn(name + "1")); ticker().every(this, 1, () -> ticks += 7); ticker().every(this, 2, this::chime); }
            void chime() { ticks += 2; }
            void dress() { world().spawn("hat"); }
            void shared() { ticks = 8; } /*method*/
            public void update(float dt) { shared(); new Spark(); }""";
    private static final String LEVEL = """
            public class Level { static int made; static void count(int n) { made += n; } static int armour() { return 4; }
            static void build(dev.molt.World world) { wall(world); } static void wall(dev.molt.World world) { world.spawn("wall"); } /*level*/ }
            """;

    /** The line that each edit gives, or none, and then pairs of old and new text. */
    static Stream<Arguments> edits() {
        return Stream.of(
                        List.of(
                                "Level.wall was edited, and 2 instances ran the old one. 'rerun A'",
                                "\"wall\"",
                                "\"door\""),
                        List.of(
                                "A.dress, Level.wall were edited, and 2 instances",
                                "\"wall\"",
                                "\"door\"",
                                "\"hat\"",
                                "\"cap\""),
                        List.of(
                                "A's constructor was edited, and 2 instances ran the old one. 'rerun' plays",
                                "count(1)",
                                "count(2)"),
                        List.of("Level.count was edited", "made += n", "made -= n"),
                        List.of("Skin's constructor was edited, and 2 instances", "n * 2", "n * 3"),
                        List.of("A.start was edited", "\"1\"", "\"2\""),
                        List.of("A.start was edited", "/*field*/", "int mana;", "/*first*/", "mana = 3; hp = 9;"),
                        List.of(
                                "A.start was edited",
                                "/*method*/",
                                "void more() { world().spawn(\"m\"); }",
                                "/*first*/",
                                "more();"),
                        List.of("", "ticks = 8", "ticks = 9"),
                        List.of("", "ticks += 7", "ticks += 6"),
                        List.of("", "hp = 5", "hp = 6"),
                        List.of("", "return 4", "return 5"),
                        List.of("", "abs(70)", "abs(80)"),
                        List.of("", "dress", "clothe"),
                        List.of("", "dress", "clothe", "ticks = 8", "ticks = 9"),
                        List.of("", "size", "width"),
                        List.of("", "chime", "ring"),
                        List.of(
                                "",
                                "void dress() { world().spawn(\"hat\"); }",
                                "",
                                "dress();",
                                "world().spawn(\"hat\");"),
                        List.of(
                                "",
                                "Level.build(",
                                "build(",
                                "static void build(dev.molt.World world) { wall(world); }",
                                "",
                                "/*method*/",
                                "static void build(World world) { Level.wall(world); }"),
                        List.of(
                                "",
                                "/*field*/",
                                "int[] slots;",
                                "/*first*/",
                                "slots = new int[4]; for (int i = 0; i < 4; i++) slots[i] = i;"),
                        List.of("", "/*field*/", "int mana; int luck = 2;", "/*constructor*/", "mana = hp * 2;"),
                        List.of(
                                "",
                                "/*field*/",
                                "int mana;",
                                "/*method*/",
                                "void fill() { mana = 3; }",
                                "/*first*/",
                                "fill();"))
                .flatMap(edit -> Stream.of(Arguments.of(edit, false), Arguments.of(edit, true)));
    }

    private void begin(boolean swapOnly) {
        editor.script("A", A)
                .write("scripts/Level.java", LEVEL)
                .write("scripts/Skin.java", "public class Skin { int tone; Skin(int n) { tone = n * 2; } }")
                .write("scripts/Spark.java", "public class Spark { Spark() { Math.abs(70); } }")
                .start(Settings.DEFAULT, swapOnly)
                .run("spawn a A", "spawn b A", "step 3");
    }

    private List<String> lines() {
        return editor.run("log").lines().filter(line -> line.contains("rerun")).toList();
    }

    private boolean isOffered() {
        return result("status").at("/rerun/setUpEdited").asBoolean();
    }

    @ParameterizedTest
    @MethodSource("edits")
    void anEditGivesOneLineIfLiveObjectsRanTheOldSetUp(List<String> edit, boolean swapOnly) {
        begin(swapOnly);
        for (String script : List.of("A", "Level", "Skin", "Spark")) {
            String path = "scripts/" + script + ".java";
            String text = editor.read(path);
            for (int i = 1; i < edit.size(); i += 2) {
                text = text.replace(edit.get(i), edit.get(i + 1));
            }
            editor.write(path, text);
        }
        assertThat(editor.run("reload")).startsWith("reloaded");
        if (edit.get(0).isEmpty()) {
            assertThat(lines()).isEmpty();
        } else {
            assertThat(lines()).singleElement().asString().startsWith(edit.get(0));
        }
        assertThat(isOffered()).isEqualTo(!edit.get(0).isEmpty());
    }

    @ParameterizedTest
    @ValueSource(strings = {"rerun", "rerun A", "restart"})
    void theOfferLastsUntilEveryInstanceHasRunTheNewCode(String command) {
        begin(false);
        change("Level", "\"wall\"", "\"door\"");
        editor.run("rewind 1", "rerun a");
        assertThat(lines()).hasSize(1);
        assertThat(isOffered()).isTrue();
        editor.run(command);
        assertThat(isOffered()).isFalse();
    }
}
