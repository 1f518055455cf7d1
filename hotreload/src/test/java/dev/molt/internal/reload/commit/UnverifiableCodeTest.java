package dev.molt.internal.reload.commit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.control.document.Editor;
import dev.molt.internal.control.document.EditorTest;
import org.junit.jupiter.api.Test;

class UnverifiableCodeTest extends EditorTest {
    private static final String SWITCH =
            "switch (s) { case \"\" -> 0; default -> { try { yield Integer.parseInt(s); } catch (RuntimeException e) { yield -9; } } }";

    private Editor updating(String name, String statements) {
        return editor.script(
                name,
                "record Box(int n) {} static String s = \"z\"; int n; int sound() { return " + SWITCH + "; }\n"
                        + "public void update(float dt) { " + statements.replace("SWITCH", SWITCH) + " }");
    }

    @Test
    void eachRefusedFormIsAnErrorAtItsLineAndOtherScriptsRun() {
        updating("Argument", "n = new Box(SWITCH).n();");
        updating("Anonymous", "new ArrayList<String>(SWITCH) {};");
        updating("Lambda", "Runnable r = () -> new Box(SWITCH);");
        updating("Super", "class Sized extends ArrayList<String> { Sized() { super(SWITCH); } }");
        updating("Finally", "new Box(switch (s) { default -> { try { yield 1; } finally { n++; } } });");
        updating("Sound", "int[] both = {1, SWITCH}; n = Math.min(both[1], SWITCH); n += SWITCH;");
        editor.start().run("spawn a Sound", "step");
        assertThat(editor.get("a.Sound.n")).isEqualTo("-18");
        assertThat(editor.attempt("status").result().get("errors").toString())
                .contains("Argument.java:3", "Anonymous.java:3", "Lambda.java:3", "Super.java:3", "Finally.java:3")
                .contains("local variable");
    }

    @Test
    void atAReloadTheOldCodeRunsOnUntilTheRemedyIsApplied() {
        updating("A", "n = 1;").start().run("spawn a A");
        assertThat(updating("A", "n = new Box(SWITCH).n();").attempt("reload").text())
                .contains("A.java:3", "local variable");
        assertThat(editor.run("step", "get a.A.n")).isEqualTo("1");
        updating("A", "int result = SWITCH; n = new Box(result).n();");
        assertThat(editor.run("reload", "step", "get a.A.n")).isEqualTo("-9");
    }
}
