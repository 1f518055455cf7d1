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

    /** Each write brings a far collider under a probe, after enough idle queries to end those that look at all. */
    private static final String KEPT = """
            import dev.molt.kit.Collider;
            import java.util.*;
            import org.joml.*;
            public class A extends dev.molt.Component {
                final List<Collider> all = new ArrayList<>();
                final List<Vector2f> at = new ArrayList<>();
                final Vector2f shared = new Vector2f(2, 2);
                Vector2f scale, offset, parent;
                final List<Integer> missed = new ArrayList<>();
                int looks;
                public void start() {
                    for (int i = 0; i < 1000; i++) {
                        all.add(world().spawn("c").add(new Collider()));
                        all.get(i).size.set(2, 2);
                        at.add(all.get(i).actor().position().set(100 * i, 0));
                    }
                    scale = all.get(7).actor().scale();
                    offset = all.get(8).offset;
                    all.get(9).actor().setParent(world().spawn("parent"));
                    parent = all.get(9).actor().parent().position();
                    all.get(10).size = all.get(11).size = shared;
                    all.get(12).offset = world().spawn("lender").position();
                    all.get(15).offset = at.get(0);
                }
                public void update(float dt) {
                    idle(); at.get(1).y = 50; look(1);
                    idle(); at.get(2).add(0, 50); look(2);
                    idle(); new Vector2f(300, 0).add(0, 50, at.get(3)); look(3);
                    idle(); at.subList(4, 5).forEach(new Matrix3x2f().translate(0, 50)::transformPosition); look(4);
                    idle(); actor().toWorld(new Vector2f(500, 50), at.get(5)); look(5);
                    idle(); (dt < 0 ? new Vector2f() : at.get(6)).y += 50; look(6);
                    idle(); scale.y = 60; look(7);
                    idle(); offset.set(0.0, 50.0); look(8);
                    idle(); parent.y = 50; look(9);
                    idle(); shared.y = 120; look(11);
                    idle(); world().find("lender").position().y = 50; look(12);
                    idle(); all.get(0).actor().position().y = 50; look(15);
                    Vector2f own = new Vector2f(2, 2);
                    all.get(13).size = own;
                    idle(); own.y = 120; look(13);
                    idle(); java.util.concurrent.CompletableFuture.runAsync(() -> at.get(14).y = 50).join(); look(14);
                }
                void idle() {
                    for (int i = 0; i < 150; i++) { all.get(500 + i).actor().position(); Collider.inBox(world(), -9, -9, 1, 1); }
                }
                void look(int i) { looks++; if (Collider.inBox(world(), 100 * i - 1, 49, 2, 2).isEmpty()) missed.add(i); }
            }""";

    @Test
    void aLargeWorldSeesEveryKindOfWriteThroughAKeptVector() {
        editor.write("scripts/A.java", KEPT).start().run("spawn a A", "step");
        assertThat(editor.get("a.A.missed")).isEqualTo("[]");
        assertThat(editor.get("a.A.looks")).isEqualTo("14");
    }

    @Test
    void aMethodThatAPatchAddsReportsItsWritesToo() {
        editor.write("scripts/A.java", KEPT).start().run("spawn a A", "step");
        editor.write("scripts/A.java", KEPT.replace("public void update(float dt) {", """
                        public void update(float dt) { idle(); lift(at.get(20)::set); look(20); }
                        void lift(java.util.function.Consumer<Vector2fc> set) { set.accept(new Vector2f(2000, 50)); }
                        void before(float dt) {"""))
                .run("reload", "step");
        assertThat(editor.get("a.A.missed")).isEqualTo("[]");
        assertThat(editor.get("a.A.looks")).isEqualTo("15");
    }

    @Test
    void aWriteToANullVectorStillNamesIt() {
        editor.write("scripts/A.java", """
                public class A extends dev.molt.Component {
                    org.joml.Vector2f speed; String said;
                    public void update(float dt) { try { speed.add(1, 2); } catch (NullPointerException e) { said = e.getMessage(); } }
                }""").start().run("spawn a A", "step");
        assertThat(editor.get("a.A.said")).contains("this.speed");
    }
}
