package dev.molt.internal.reload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.Color;
import dev.molt.internal.core.json.Json;
import java.util.List;
import java.util.function.Supplier;
import org.joml.Vector2f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Fields, classes and constants that are added, removed, renamed, retyped or given other initializers. */
class ShapeTest extends LiveGameTest {
    private List<String> warningsOf(String name, String from, String to) {
        return game.edit(name, from, to).reload().warnings();
    }

    @Test
    void aNewFieldGetsItsInitializerInHelpersToo() {
        game.script("A", """
                static int built; int base = 5;
                class Part { final int id; List<String> log = new ArrayList<>(); Part(int id) { this.id = id; built++; } /*more*/ }
                Part part;
                public void start() { part = new Part(7); part.log.add("x"); }
                """).play("A");
        game.change(
                "A",
                "/*more*/",
                "final int plain = 3; String picked = log.size() > 0 ? \"big\" : \"small\"; int outer = base * 2;"
                        + " List<String> view = Collections.unmodifiableList(log); Supplier<Integer> get = () -> 4;");
        assertThat(List.of("plain", "picked", "outer", "view"))
                .map(field -> game.get("A.part." + field))
                .containsExactly(3, "big", 10, List.of("x"));
        assertThat(((Supplier<?>) game.get("A.part.get")).get()).isEqualTo(4);
        assertThat(game.get("A.built")).isEqualTo(1);
    }

    @Test
    void aNewFieldThatOnlyAConstructorCanSetWaitsUntilAfterReloadSetsIt() {
        game.script(
                        "A",
                        "static class Part {\n/*field*/ Part(int n) { /*set*/ } }\nPart part = new Part(Math.abs(3)); /*hook*/")
                .play("A");
        assertThat(game.edit("A", "/*set*/", "size = n;")
                        .edit("A", "/*field*/", "int size;")
                        .tryReload()
                        .errors())
                .singleElement()
                .asString()
                .startsWith("A.java:3: ")
                .contains("size", "waits");
        assertThat(game.change("A", "/*hook*/", "public void afterReload() { part.size = 3; }")
                        .get("A.part.size"))
                .isEqualTo(3);
    }

    @Test
    void constantsAndEditedStaticFinalsTakeNewValuesAndOtherStaticsStay() {
        game.script("A", """
                final float gravity = 1; static final String NAME = "a"; static final int[] TABLE = {1, 2}; static final List<String> SEEN = new ArrayList<>();
                static class Part { final int size = 1; } Part part = new Part(); @ResetOnReload int scratch = 4;
                public void start() { SEEN.add("x"); scratch = 9; }
                """).play("A");
        game.edit("A", " = 1;", " = 2;").edit("A", "\"a\"", "\"b\"").change("A", "{1, 2}", "{3}");
        assertThat(List.of("gravity", "NAME", "TABLE", "SEEN", "part.size", "scratch"))
                .map(field -> game.get("A." + field))
                .containsExactly(2f, "b", new int[] {3}, List.of("x"), 2, 4);
    }

    @Test
    void anEditedInitializerReachesOnlyObjectsThatHeldTheOldValue() {
        game.script("A", """
                enum Mood { CALM, ANGRY, TIRED }
                float speed = 3; String name = "a"; Mood mood = Mood.CALM; Vector2f at = new Vector2f(1, 2), alias = at; Color tint = Color.RED; int bare; static long shared = 3;
                """)
                .play("A")
                .spawn("tuned", "A")
                .set("tuned", "speed", 9f)
                .set("tuned", "name", "z")
                .set("tuned", "bare", 1);
        ((Vector2f) game.get("tuned.at")).x = 8;
        game.edit("A", "= 3", "= 5")
                .edit("A", "\"a\"", "\"b\"")
                .edit("A", "Mood.CALM", "Mood.TIRED")
                .edit("A", "(1, 2)", "(3, 4)")
                .edit("A", "Color.RED", "new Color(0, 0, 1)")
                .change("A", "int bare", "int bare = 6");
        assertThat(List.of("speed", "name", "mood", "at", "tint", "bare", "shared"))
                .map(field -> game.get("A." + field).toString())
                .containsExactly("5.0", "b", "TIRED", new Vector2f(3, 4).toString(), Color.BLUE.toString(), "6", "5");
        assertThat(game.get("A.alias")).isSameAs(game.get("A.at"));
        assertThat(List.of("speed", "name", "at", "bare"))
                .map(field -> game.get("tuned." + field))
                .containsExactly(9f, "z", new Vector2f(8, 2), 1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int                  | 7                     | long              | 7
            float                | 3f                    | int               | 3
            double               | 0.1                   | float             | 0.1
            int                  | 7                     | Object            | 7
            int[]                | new int[] {1, 2}      | List<Long>        | [1, 2]
            List<Mood>           | List.of(Mood.CALM)    | Set<String>       | [CALM]
            Map<String, Integer> | Map.of("CALM", 1)     | Map<Mood, Double> | {CALM=1.0}
            Mood                 | Mood.CALM             | String            | CALM
            String               | "CALM"                | Mood              | CALM
            """)
    void aRetypedFieldIsConvertedWhereNothingIsLost(String from, String value, String to, String expected) {
        game.script("A", "enum Mood { CALM } " + from + " v; public void start() { v = " + value + "; }")
                .play("A");
        game.script("A", "enum Mood { CALM } " + to + " v;");
        assertThat(game.reload().warnings()).isEmpty();
        assertThat(game.get("A.v")).hasToString(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            float         | 2.5f           | int          | 4
            long          | 1L << 40       | int          | 4
            int           | 16777217       | float        | 4f
            String        | "boss"         | int          | 4
            List<Integer> | List.of(1, 1)  | Set<Integer> | Set.of(4)
            List<String>  | List.of("x")   | List<Integer>| List.of(4)
            """)
    void otherwiseItTakesItsInitializerWithAWarning(String from, String value, String to, String initializer) {
        game.script("A", from + " v; public void start() { v = " + value + "; }")
                .play("A");
        assertThat(game.script("A", to + " v = " + initializer + ";").reload().warnings())
                .singleElement()
                .asString()
                .startsWith("A.java:2: field 'v'");
        assertThat(game.get("A.v").toString()).contains("4");
    }

    @Test
    void aRemovedFieldIsParkedAndReturns() {
        String fields = "private int hp; static long best; List<Shape> shapes;";
        game.script(
                        "A",
                        "interface Shape {} record Dot(int n) implements Shape {} static class Part { /*a*/int wear;/*b*/ } Part part = new Part();\n"
                                + fields
                                + "\npublic void start() { /*go*/hp = 73; best = 5; shapes = List.of(new Dot(2)); part.wear = 8;/*end*/ }")
                .play("A");
        game.edit("A", "/*go*/", "/*").edit("A", "/*end*/", "*/").edit("A", "int wear;", "");
        assertThat(warningsOf("A", fields, "/*gone*/"))
                .hasSize(4)
                .contains("A.java:3: field 'hp' is gone; its value 73 is parked. Renamed it? Add @FormerName(\"hp\").");
        game.touch("A").edit("A", "/*a*/", "int wear = 1;").change("A", "/*gone*/", fields);
        assertThat(List.of("hp", "best", "shapes", "part.wear"))
                .map(field -> game.get("A." + field).toString())
                .containsExactly("73", "5", "[Dot[n=2]]", "8");
    }

    @Test
    void aFormerNameWorksAtOnceOrOnTheWarningsAdvice() {
        game.script("A", "int hp, mp;").play("A").set("A", "hp", 73).set("A", "mp", 12);
        assertThat(warningsOf("A", "int hp, mp;", "@FormerName(\"hp\") long health; long mana;"))
                .singleElement()
                .asString()
                .contains("@FormerName(\"mp\")");
        game.change("A", "long mana", "@FormerName(\"mp\") long mana");
        assertThat(List.of(game.get("A.health"), game.get("A.mana"))).containsExactly(73L, 12L);
    }

    @Test
    void fieldsMoveAlongTheHierarchyIntoANewSuperclass() {
        game.script("A", "public int hp; public static int best;")
                .play("A")
                .set("A", "hp", 73)
                .set("A", "best", 4);
        game.source(
                        "Base",
                        "public abstract class Base extends Component { public int hp; public static int best; int armour = 2; }")
                .source("A", "public class A extends Base {}");
        assertThat(game.reload().warnings()).isEmpty();
        assertThat(List.of("hp", "best", "armour"))
                .map(field -> game.get("A." + field))
                .containsExactly(73, 4, 2);
    }

    @Test
    void aScriptKeepsItsStateWhenMovedOrRenamed() {
        String body =
                " extends Component { static class Part { int n; } Part part = new Part(); Runnable tick = () -> part.n++; public void update(float dt) { tick.run(); } }";
        game.source("A", "public class A" + body).play("A");
        assertThat(game.delete("A")
                        .source("game/A", "public class A" + body)
                        .reload()
                        .warnings())
                .isEmpty();
        assertThat(game.step(1)
                        .delete("game/A")
                        .source("game/B", "@FormerName(\"A\") public class B" + body)
                        .reload()
                        .warnings())
                .isEmpty();
        assertThat(game.step(1).get("A.part.n")).isEqualTo(3);
        assertThat(game.component("A").getClass().getName()).isEqualTo("game.B");
    }

    @Test
    void enumConstantsMatchByNameAndKeepTheirMutableState() {
        game.script("A", """
                enum Mood { CALM(1), CROSS(2), TIRED(3); static final Mood[] ALL = values(); final int power; int uses; Mood(int p) { power = p; } }
                Mood calm, cross, tired; Set<Mood> all; int count;
                public void start() { Mood[] m = Mood.ALL; calm = m[0]; cross = m[1]; tired = m[2]; calm.uses = 6; all = EnumSet.allOf(Mood.class); }
                public void update(float dt) { count = Mood.ALL.length; }
                """).play("A");
        assertThat(warningsOf(
                        "A",
                        "CALM(1), CROSS(2), TIRED(3)",
                        "NEW(0), ODD(0), @FormerName(\"CROSS\") ANGRY(2), CALM(10)"))
                .singleElement()
                .asString()
                .contains("A.java:2", "TIRED");
        game.step(1);
        assertThat(List.of("calm.power", "calm.uses", "cross", "tired", "all", "count"))
                .map(field -> String.valueOf(game.get("A." + field)))
                .containsExactly("10", "6", "ANGRY", "null", "[ANGRY, CALM]", "4");
    }

    @Test
    void aDeletedScriptIsParkedAndReturnsWithItsStateAndReferences() {
        String door = "public int size; private List<String> log = new ArrayList<>(); static int total; int starts;"
                + " public void start() { starts++; } public void update(float dt) { size++; total++; log.add(\"t\"); }";
        game.script("Door", door)
                .script(
                        "Lever",
                        "public Component target; public void start() { target = world().find(\"Door\").get(Component.class); }")
                .play("Door", "Lever");
        assertThat(String.join("\n", game.delete("Door").reload().warnings()))
                .contains("parked", "read null", "@FormerName(\"Door\")");
        assertThat(game.step(5).get("Lever.target")).isNull();
        assertThat(game.world().scenes().capture().scene().actors())
                .map(actor -> Json.line(actor.components().get(0).saved()))
                .containsExactly("{\"size\":1}", "{\"target\":{\"actor\":1,\"script\":\"Door\"}}");
        game.script("Door", door).reload();
        game.step(1);
        assertThat(List.of("size", "total", "log", "starts"))
                .map(field -> game.get("Door." + field))
                .containsExactly(2, 2, List.of("t", "t"), 1);
        assertThat(game.get("Lever.target")).isSameAs(game.component("Door"));
    }

    @Test
    void aScriptsOwnSerializationRunsInThePromisedOrder() {
        game.source("Trace", "public class Trace { public static String text = \"\"; }")
                .script("A", """
                public int hp = 1; public int cents = 250; String seen; { Trace.text += "new "; }
                public void beforeReload() { Trace.text = "before "; }
                public ObjectNode serialize() { Trace.text += "serialize "; return super.serialize().put("hp", -1); }
                public void deserialize(ObjectNode in) { Trace.text += "deserialize "; /*migrate*/ super.deserialize(in); }
                public void afterReload() { seen = Trace.text + "after"; }
                """)
                .play("A")
                .set("A", "hp", 5);
        game.edit("A", "public int cents = 250", "public float euros")
                .edit("A", "/*migrate*/", "in.put(\"euros\", in.get(\"cents\").asInt() / 100f);")
                .reload();
        assertThat(List.of("seen", "hp", "euros"))
                .map(field -> game.get("A." + field))
                .containsExactly("before serialize deserialize after", 5, 2.5f);
    }
}
