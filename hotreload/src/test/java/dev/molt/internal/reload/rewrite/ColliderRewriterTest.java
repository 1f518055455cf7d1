package dev.molt.internal.reload.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.control.document.EditorTest;
import org.junit.jupiter.api.Test;

class ColliderRewriterTest extends EditorTest {
    /** The hundred idle queries use up those that look at every collider. */
    private static final String ROW = """
            import dev.molt.kit.Collider;
            public class A extends dev.molt.Component {
                final java.util.List<Collider> all = new java.util.ArrayList<>(); String seen;
                public void start() { for (int i = 0; i < 1000; i++) {
                    all.add(world().spawn("c").add(new Collider())); all.get(i).actor().position().x = 100 * i; } }
                public void update(float dt) {
                    seen = "";
                    for (int i = 0; i < 100; i++) Collider.inBox(world(), -9, -9, 1, 1);
                    all.get(10).radius = 60; look(10);
                    all.get(20).size.set(4, 120); look(20);
                    all.get(30).offset = new org.joml.Vector2f(0, 50); look(30);
                }
                void look(int i) { seen += Collider.inBox(world(), 100 * i - 1, 49, 2, 2).size(); }
            }""";

    @Test
    void aLargeWorldSeesWritesToKeptCollidersBetweenQueriesAlsoAfterAPatch() {
        editor.write("scripts/A.java", ROW).start().run("spawn a A", "step");
        assertThat(editor.get("a.A.seen")).contains("111");
        editor.write("scripts/A.java", ROW.replace("look(30);", "all.get(40).radius += 60; look(40); look(50);"))
                .run("reload", "step");
        assertThat(editor.get("a.A.seen")).contains("1110");
    }
}
