package dev.molt.e2e;

import static dev.molt.e2e.Running.strings;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Commands piped into a run, and the command line's own mistakes. */
class CommandsIT extends EndToEnd {
    @Test
    void eachPipedCommandGetsOneLineAndAMistakeChangesNothing() throws IOException {
        Running engine = game.save("Walker", WALKER)
                .save("Loud", component("Loud", "@Override public void start() { System.out.println(\"hello\"); }"))
                .startStill();

        engine.ask("spawn a Walker", "spawn \"b c\"", "attach \"b c\" Loud", "set a.Walker.stride 4", "step 3");
        assertThat(engine.number("#1.Walker.sum")).isEqualTo(12);
        assertThat(engine.ask("ls").findValuesAsText("name")).containsExactly("a", "b c");
        assertThat(engine.ask("scripts").findValuesAsText("name")).containsExactly("Loud", "Walker");
        assertThat(strings(engine.ask("log"))).anyMatch(line -> line.startsWith("Compiled 2 files"));

        assertThat(engine.refusal("stpe")).contains("Did you mean 'step'?");
        assertThat(engine.refusal("step many")).contains("'many'", "step [N]");
        assertThat(engine.refusal("spawn x Wlaker")).contains("Wlaker", "Walker");
        assertThat(engine.refusal("set a.Walker.stride wide")).contains("a.Walker.stride");
        assertThat(engine.refusal("spawn " + "x".repeat(1 << 20))).contains("1 MiB");
        assertThat(engine.number("a.Walker.stride")).isEqualTo(4);
        assertThat(engine.status("actors").asInt()).isEqualTo(2);

        engine.ask("detach a Walker", "destroy \"b c\"");
        assertThat(engine.refusal("get a.Walker.sum")).contains("Walker");
        assertThat(engine.status("actors").asInt()).isEqualTo(1);

        engine.ask("restart");
        assertThat(engine.status("state").asText()).isEqualTo("playing");
        assertThat(engine.status("actors").asInt()).isEqualTo(2);

        Finished run = engine.quit();
        assertThat(run.err()).contains("hello");
        assertThat(run.out().lines()).allMatch(line -> line.startsWith("{\"ok\""));
    }

    @Test
    void wrongUsageExitsWithTwoAndPointsTheWay() throws IOException {
        assertThat(terminal.molt().exitedWith(2).err()).contains("Usage: molt", "check", "spawn NAME");
        assertThat(terminal.molt("rnu").exitedWith(2).err()).contains("Did you mean 'run'?");
        assertThat(terminal.molt("run", "--frames", "-1").exitedWith(2).err()).contains("--frames", "molt run --help");
    }

    @Test
    void helpOnACommandNeedsNoEngine() throws IOException {
        assertThat(terminal.molt("help", "set").succeeded().out()).startsWith("set FIELD VALUE");
        assertThat(terminal.molt("spawn", "--help").succeeded().out()).startsWith("spawn NAME");
        assertThat(terminal.molt("help", "run").succeeded().out()).contains("--frames");
        assertThat(terminal.molt("help", "dance").exitedWith(2).err()).contains("'dance'. See");
    }

    @Test
    void aFolderThatIsNoProjectIsRefusedAndLeftAlone() throws IOException {
        game.write("letter.txt", "Dear reader");

        assertThat(terminal.molt("run", "nowhere").exitedWith(1).err()).contains("no project folder", "nowhere");
        assertThat(game.molt("run").exitedWith(1).err()).contains("not a Molt project");
        assertThat(terminal.molt("check", "game").exitedWith(1).out()).startsWith("error: game:1:1: ");
        assertThat(game.root.resolve(".molt")).doesNotExist();
    }
}
