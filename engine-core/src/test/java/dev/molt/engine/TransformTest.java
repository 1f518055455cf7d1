package dev.molt.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.molt.Actor;
import dev.molt.Camera;
import java.nio.file.Path;
import java.util.Random;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TransformTest {
    private static final float QUARTER = (float) Math.PI / 2;

    private final Random random = new Random(1);
    private TestGame game;
    private Actor root;
    private Actor arm;
    private Actor hand;

    @BeforeEach
    void open(@TempDir Path folder) {
        game = new TestGame(folder, TransformTest.class);
        root = game.world.spawn("root");
        arm = game.world.spawn("arm");
        hand = game.world.spawn("hand");
        arm.setParent(root);
        hand.setParent(arm);
    }

    @Test
    void parentsMoveTurnAndScaleTheirChildren() {
        root.position().set(100, 50);
        root.setRotation(QUARTER);
        root.scale().set(2);
        arm.position().set(10, 0);
        arm.scale().set(-1, 1);
        hand.setRotation(0.25f);

        assertNear(hand.worldPosition(), new Vector2f(100, 70));
        assertNear(arm.toWorld(new Vector2f(3, 1)), new Vector2f(98, 64));
        assertNear(hand.worldScale(), new Vector2f(-2, 2));
        assertThat(hand.worldRotation()).isCloseTo(QUARTER - 0.25f, within(1e-6f));
    }

    @Test
    void whatIsSetIsReadBackUnderAnyParents() {
        for (int i = 0; i < 200; i++) {
            scramble();
            Vector2f point = new Vector2f(random.nextFloat(-99, 99), random.nextFloat(-99, 99));
            float angle = random.nextFloat(-3, 3);

            hand.setWorldPosition(point);
            hand.setWorldRotation(angle);
            hand.setWorldScale(-2, 3);

            assertNear(hand.worldPosition(), point);
            assertThat(Math.IEEEremainder(hand.worldRotation() - angle, 2 * Math.PI))
                    .isCloseTo(0, within(1e-4));
            assertNear(hand.worldScale(), new Vector2f(-2, 3));
            assertNear(hand.toLocal(hand.toWorld(point)), point);
        }
    }

    @Test
    void theWorldTransformPutsARootActorWhereTheChildIs() {
        Actor twin = game.world.spawn("twin");
        for (int i = 0; i < 200; i++) {
            scramble();
            twin.position().set(hand.worldPosition());
            twin.setRotation(hand.worldRotation());
            twin.scale().set(hand.worldScale());

            // Uneven scales skew the y axis, which no root actor can copy.
            assertNear(twin.toWorld(new Vector2f(7, 0)), hand.toWorld(new Vector2f(7, 0)));
        }
    }

    @Test
    void aScaleOfZeroGivesNoNaN() {
        arm.scale().set(0, 2);
        hand.setWorldPosition(5, 8);
        hand.setWorldScale(3, 3);
        hand.setWorldRotation(1);

        assertNear(arm.toLocal(new Vector2f(5, 8)), new Vector2f(0, 4));
        assertNear(hand.position(), new Vector2f(0, 4));
        assertNear(hand.scale(), new Vector2f(1, 1.5f));
        assertThat(hand.rotation()).isEqualTo(1);
    }

    @Test
    void aChildIsFoundByNameAmongTheDirectOnesOldestFirst() {
        Actor second = game.world.spawn("arm");
        second.setParent(root);

        assertThat(root.child("arm")).isSameAs(arm);
        assertThat(root.child("hand")).isNull();
        assertThat(hand.child("hand")).isNull();
        arm.destroy();
        assertThat(root.child("arm")).isSameAs(second);
    }

    @Test
    void theCameraConvertsBetweenViewAndWorldAsTheMouseDoes() {
        Camera camera = game.world.camera();
        camera.position().set(1000, 0);
        camera.setZoom(2);
        Vector2f inView = new Vector2f(game.world.viewSize()).div(2).add(20, -10);
        game.engine.mouse(inView.x, inView.y);
        game.session.step(1);

        assertThat(camera.viewToWorld(inView))
                .isEqualTo(new Vector2f(1010, -5))
                .isEqualTo(game.world.input().mouse());
        assertThat(camera.worldToView(new Vector2f(1010, -5))).isEqualTo(inView);
    }

    private void scramble() {
        for (Actor each : new Actor[] {root, arm, hand}) {
            each.position().set(random.nextFloat(-50, 50), random.nextFloat(-50, 50));
            each.setRotation(random.nextFloat(-7, 7));
            each.scale().set(anyScale(), anyScale());
        }
    }

    private float anyScale() {
        return (random.nextBoolean() ? 0.5f : -0.5f) * random.nextInt(1, 4);
    }

    private static void assertNear(Vector2fc actual, Vector2fc expected) {
        assertThat(actual.distance(expected)).as("%s and %s", actual, expected).isLessThan(2e-3f);
    }
}
