package dev.molt.internal.control.document;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReparentTest extends EditorTest {
    @BeforeEach
    void start() {
        editor.start().run("spawn arm", "spawn hand", "set hand.position [100, 60]");
    }

    @Test
    void anActorKeepsItsPlaceUnderATurnedAndScaledParentAndOneUndoTakesItBack() {
        editor.run("set arm.position [100, 20]", "set arm.rotation 1.5707964", "set arm.scale [2, 2]");
        List<ObjectNode> before = editor.actors();
        assertThat(editor.run("reparent hand arm")).isEqualTo("put hand under arm");
        assertThat(placement()).isEqualTo("[20.0,0.0] -1.5707964 [0.5,0.5]");
        assertThat(editor.run("ls")).contains("  #2 hand");
        editor.run("undo");
        assertThat(editor.actors()).isEqualTo(before);
        editor.run("redo", "reparent hand none");
        assertThat(placement()).isEqualTo("[100.0,60.0] 0.0 [1.0,1.0]");
    }

    @Test
    void aMirroredParentIsMadeUpForOnTheSameAxis() {
        editor.run("set arm.scale [-1, 1]", "reparent hand arm");
        assertThat(placement()).isEqualTo("[-100.0,60.0] 0.0 [-1.0,1.0]");
        editor.run("undo", "set arm.scale [1, -2]", "reparent hand arm");
        assertThat(placement()).isEqualTo("[100.0,-30.0] 0.0 [1.0,-0.5]");
    }

    @Test
    void aShapeThatCannotBeKeptIsReported() {
        editor.run("set arm.scale [4, 1]", "set hand.rotation 0.5");
        assertThat(editor.run("reparent hand arm")).contains("shape has changed");
        assertThat(editor.get("hand.position")).isEqualTo("[25.0,60.0]");
    }

    @Test
    void aCycleOrAParentWithoutSizeIsRefusedAndChangesNothing() {
        editor.run("reparent hand arm", "spawn dot", "set dot.scale [0, 1]");
        List<ObjectNode> before = editor.actors();
        assertThat(editor.refusal("reparent arm hand")).contains("its own children");
        assertThat(editor.refusal("reparent hand dot")).contains("scale is 0");
        assertThat(editor.actors()).isEqualTo(before);
    }

    @Test
    void anInstanceMovesWholeButItsPartsStayUnderIt() {
        editor.run(
                "reparent hand arm", "prefab arm limb", "spawn body", "set body.position [5, 5]", "reparent arm body");
        assertThat(editor.get("arm.position")).isEqualTo("[-5.0,-5.0]");
        List<ObjectNode> before = editor.actors();
        assertThat(editor.refusal("reparent hand none")).contains("limb");
        assertThat(editor.actors()).isEqualTo(before);
    }

    private String placement() {
        return editor.get("hand.position") + " " + editor.get("hand.rotation") + " " + editor.get("hand.scale");
    }
}
