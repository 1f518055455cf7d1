package dev.molt.internal.reload.compile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.control.document.EditorTest;
import org.junit.jupiter.api.Test;

/** A game whose own classes have names that Molt has too. */
class WildcardClashesTest extends EditorTest {
    private static final String COLLIDER =
            "package own; public class Collider extends dev.molt.Component { public int radius; }";

    @Test
    void theGamesClassesWinOverMoltsInWildcardImportsAndScenes() {
        String user = """
                import dev.molt.*; import dev.molt.kit.*; import own.*; import static own.Ui.*;
                public class A extends Component implements Wait { Sprite sprite; Hit<String> hit = new Hit<>(); int sum;
                    public void update(float dt) { sum = actor().get(Collider.class).radius + Ui.TENS + hit.hundreds; } }""";
        editor.write("scripts/own/Collider.java", COLLIDER)
                .write("scripts/own/Wait.java", "package own; public interface Wait {}")
                .write("scripts/own/Ui.java", """
                        package own; public class Ui { public static int TENS = 20;
                            public static class Hit<T> { public int hundreds = 300; } }""")
                .write("scripts/A.java", user)
                .write("scenes/main.json", """
                        {actors: [{name: 'a', components: [{script: 'Collider', properties: {radius: 1}}, {script: 'A'}]}]}""")
                .start()
                .run("step");
        assertThat(editor.get("a.A.sum")).isEqualTo("321");
        editor.write("scripts/A.java", user.replace("sum = ", "sum = 4000 + ")).run("reload", "step");
        assertThat(editor.get("a.A.sum")).isEqualTo("4321");
    }

    @Test
    void aClashWithTheJdkIsStillAnError() {
        editor.start().write("scripts/A.java", "import dev.molt.*; import java.awt.*; class A { Color color; }");
        assertThat(editor.refusal("reload")).contains("A.java:1", "ambiguous");
    }

    @Test
    void theKitDoesNotTakeTheNameOfADeletedScriptInAPackage() {
        editor.write("scripts/own/Collider.java", COLLIDER).start();
        editor.delete("scripts/own/Collider.java").run("reload");
        assertThat(editor.refusal("spawn a Collider")).contains("no script 'Collider'");
    }
}
