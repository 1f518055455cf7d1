package dev.molt.internal.reload.commit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.control.document.Editor;
import dev.molt.internal.control.document.EditorTest;
import org.junit.jupiter.api.Test;

class SetUpTest extends EditorTest {
    private static final String CALLS = "String calls = \"\"; ";
    private static final String HOOKS =
            "public void onCreated() { calls += 'c'; } public void start() { calls += 's'; }";

    private Editor base(String body) {
        return editor.write(
                "scripts/Base.java", "public abstract class Base extends dev.molt.Component {" + CALLS + body + "}");
    }

    private Editor derived(String body) {
        return editor.write("scripts/A.java", "public class A extends Base {" + body + "}");
    }

    @Test
    void hooksAddedToABaseClassRunOnceWithEveryOnCreatedBeforeAnyStart() {
        base("static String all = \"\";");
        derived("").start().run("spawn a A", "spawn b A", "step", "spawn late A");
        base("static String all = \"\"; public void onCreated() { all += actor().name() + \"C \"; }"
                        + " public void start() { all += actor().name() + \"S \"; }")
                .run("reload", "step 2");
        assertThat(editor.get("Base.all")).isEqualTo("\"aC bC lateC aS bS lateS \"");
        assertThat(editor.run("log")).doesNotContain("rerun");
    }

    @Test
    void aRenameIsNoEditOfStart() {
        String body = "int apples; public void start() { apples = 1; }";
        editor.script("A", body).start().run("spawn a A", "step");
        editor.script("A", body.replace("apples", "pears")).run("reload");
        assertThat(editor.run("log")).contains("Followed the rename").doesNotContain("rerun");
    }

    @Test
    void whileStoppedOnlyOnCreatedRuns() {
        editor.script("A", CALLS).start().run("spawn a A");
        editor.script("A", CALLS + HOOKS).run("reload");
        assertThat(editor.get("a.A.calls")).isEqualTo("\"c\"");
        assertThat(editor.run("rerun a", "get a.A.calls")).isEqualTo("\"cc\"");
        assertThat(editor.run("step", "get a.A.calls")).isEqualTo("\"ccs\"");
    }

    @Test
    void aDisabledComponentGetsItsNewStartWhenEnabledAndOnStoppedEitherWay() {
        String stops = "static int stops; public void onStopped() { stops++; }";
        editor.script("A", CALLS + stops)
                .start()
                .run("spawn a A", "spawn b A", "step", "set a.A.enabled false", "set b.A.enabled false");
        editor.script("A", CALLS + stops + HOOKS).run("reload", "step");
        assertThat(editor.get("a.A.calls")).isEqualTo("\"c\"");
        assertThat(editor.run("set a.A.enabled true", "step", "get a.A.calls")).isEqualTo("\"cs\"");
        assertThat(editor.run("destroy b", "get A.stops")).isEqualTo("1");
    }

    @Test
    void anEditedHookIsReportedAndNotRunWhetherOrNotTheShapeChanged() {
        base(HOOKS);
        derived("public void start() { super.start(); }").start().run("spawn a A", "spawn b A", "step", "spawn late A");
        base(HOOKS.replace("'s'", "'S'")).run("reload");
        assertThat(editor.run("log"))
                .contains("Base.start was edited, and 2 instances ran the old one. 'rerun A'")
                .doesNotContain("onCreated", "warning");
        base("int added; " + HOOKS.replace("'s'", "'S'").replace("'c'", "'C'")).run("reload", "step");
        assertThat(editor.run("log"))
                .contains("Base.onCreated was edited, and 3 instances")
                .containsOnlyOnce("Base.start was edited");
        assertThat(editor.get("a.A.calls")).isEqualTo("\"cs\"");
        assertThat(editor.run("rerun a.A", "step", "get a.A.calls")).isEqualTo("\"csCS\"");
    }

    @Test
    void anEditOfALambdaOrOfAnOverriddenHookIsNotReported() {
        String start = "int n; public void start() { ticker().every(this, 1, () -> n += 2); }";
        base(HOOKS);
        derived(start).start().run("spawn a A", "step");
        derived(start.replace("2", "3")).run("reload");
        base(HOOKS.replace("'s'", "'S'")).run("reload");
        assertThat(editor.run("log")).doesNotContain("rerun");
    }

    @Test
    void rerunEndsOnlyThatComponentsBindings() {
        editor.script("A", "int n; public void start() { ticker().bind(this, dt -> n++); }")
                .start()
                .run("spawn a A", "spawn b A", "step", "rerun a", "rerun a.A", "step 2");
        assertThat(editor.get("a.A.n")).isEqualTo("3");
        assertThat(editor.get("b.A.n")).isEqualTo("3");
    }

    @Test
    void aLerperStillMovesAfterARerun() {
        editor.script("A", "float x; public void start() { Lerper.of(0, 5).over(1).onUpdate(v -> x = v).start(this); }")
                .start()
                .run("spawn a A", "step", "rerun a", "step 120");
        assertThat(editor.get("a.A.x")).isEqualTo("5.0");
    }

    @Test
    void resumeTriesAFailedOnCreatedAgainAndSaysIfItStillFails() {
        editor.script("A", "static int d; int n; public void onCreated() { n = 6 / d; }")
                .start()
                .run("step", "spawn a A", "spawn b A");
        assertThat(editor.refusal("resume a")).contains("a.A is suspended, as onCreated failed", "A.java:2");
        assertThat(editor.run("set A.d 3", "resume a.A")).isEqualTo("resumed a.A");
        assertThat(editor.get("a.A.n")).isEqualTo("2");
        assertThat(editor.run("resume")).isEqualTo("resumed b.A");
        assertThat(editor.run("resume")).isEqualTo("nothing is suspended");
    }

    @Test
    void whatCannotBeRerunOrResumedIsRefused() {
        editor.script("A", "").start().run("spawn a A", "spawn empty");
        assertThat(editor.refusal("rerun a b")).isEqualTo("Usage: rerun [ACTOR[.Script]]");
        assertThat(editor.refusal("rerun ghost")).contains("no actor 'ghost'");
        assertThat(editor.refusal("rerun a.Door")).contains("no component 'Door'");
        assertThat(editor.refusal("rerun empty")).contains("no components");
        assertThat(editor.refusal("resume a")).contains("not suspended");
        editor.delete("scripts/A.java").run("reload");
        assertThat(editor.refusal("rerun a")).contains("is parked");
    }
}
