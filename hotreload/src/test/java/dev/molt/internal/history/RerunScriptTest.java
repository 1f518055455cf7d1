package dev.molt.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.core.project.Settings;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RerunScriptTest extends TimeTest {
    private int actors() {
        return result("status").get("actors").asInt();
    }

    @Test
    void itCoversSubclassesAndDisabledAndSuspendedInstances() {
        editor.write("scripts/Base.java", """
                        public abstract class Base extends dev.molt.Component { int starts; boolean fails;
                        public void start() { starts++; } public void update(float dt) { if (fails) { fails = false; throw new Error(); } } }""")
                .write("scripts/A.java", "public class A extends Base {}")
                .write("scripts/B.java", "public class B extends A {}")
                .start(Settings.DEFAULT, false)
                .run(
                        "spawn a A",
                        "spawn b B",
                        "spawn c B",
                        "step",
                        "set b.B.enabled false",
                        "set c.B.fails true",
                        "step");
        editor.run("rerun A", "set b.B.enabled true", "step", "rerun Base");
        assertThat(Stream.of("a.A", "b.B", "c.B").map(each -> number(each + ".starts")))
                .containsOnly(3L);
        assertThat(result("status").get("suspended")).isEmpty();
    }

    @Test
    void bindingsFollowTheSetUpThatMadeThemWhoeverOwnsThem() {
        editor.script("Hub", "int ticks;");
        begin("public void start() { Hub hub = world().first(Hub.class); ticker().bind(hub, dt -> hub.ticks++); }");
        editor.run("spawn hub Hub", "step");
        assertThat(number("hub.Hub.ticks", "rerun A", "step")).isEqualTo(2);
        assertThat(number("hub.Hub.ticks", "rerun Hub", "step")).isEqualTo(3);
    }

    @Test
    void whatAPrefabsBuilderMadeGoesEvenIfTheBuilderIsGone() {
        editor.script("Builder", "public void start() { world().spawn(\"wall\"); actor().destroy(); }")
                .write(
                        "scenes/builder.json",
                        "{\"actors\": [{\"name\": \"b\", \"components\": [{\"script\": \"Builder\"}]}]}");
        begin("public void start() { build(); } void build() { world().instantiate(\"builder\"); }");
        editor.run("step 3", "rerun A", "step 3", "rerun a", "step 3");
        assertThat(actors()).isEqualTo(2);
    }

    @Test
    void whatAHookBuiltAnewCountsAsSetUp() {
        editor.write("scripts/A.java", """
                        public class A extends dev.molt.Component implements dev.molt.hook.EditListener { public int n; private dev.molt.Actor wall;
                        public void onCreated() { wall = world().spawn("wall"); }
                        public void onEdited(String property) { wall.destroy(); wall = world().spawn("wall"); } }""")
                .start(Settings.DEFAULT, false)
                .run("spawn a A", "step", "set a.A.n 1", "rerun A");
        assertThat(actors()).isEqualTo(2);
    }

    @Test
    void anOlderActorOutlivesThePivotThatSetUpPutItUnder() {
        begin("public void start() { actor().setParent(world().spawn(\"pivot\")); }");
        editor.run("step", "rerun A", "step");
        assertThat(editor.run("ls")).containsOnlyOnce("pivot").containsOnlyOnce(" a ");
    }
}
