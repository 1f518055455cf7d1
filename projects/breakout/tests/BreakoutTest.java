import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.molt.host.Engine;
import org.joml.Vector2f;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class BreakoutTest {
    private final Engine engine = Engine.forTest("main");

    @AfterEach
    void close() {
        engine.close();
    }

    @Test
    void thePaddleStopsAtTheSideAndCarriesTheBall() {
        engine.key("right", true);
        engine.step(120);
        Paddle paddle = the(Paddle.class);
        assertEquals(Court.RIGHT - paddle.width / 2, paddle.actor().position().x);
        assertEquals(paddle.actor().position().x, ball().x);
    }

    @Test
    void editedRowsAreLaidWhenPlayBegins() {
        engine.stop();
        the(Wall.class).rows = java.util.List.of("r.r");
        engine.step(1);
        assertEquals(2, engine.world().all(Brick.class).size());
    }

    @Test
    void aServeBreaksABrickOfTheLowestRow() {
        tap("space");
        engine.step(70);
        assertEquals(44, engine.world().all(Brick.class).size());
        assertEquals(10, the(Game.class).score);
    }

    @Test
    void aToughBrickPaysOnlyWhenItBreaksAndItsBurstFades() {
        Brick brick = the(Brick.class);
        brick.hits = 2;
        brick.strike();
        assertEquals(0, the(Game.class).score);
        brick.strike();
        assertEquals(50, the(Game.class).score);
        assertEquals("+50", the(Burst.class).caption);
        engine.step(60);
        assertNull(the(Burst.class));
    }

    @Test
    void thePaddlesLeftEndReturnsTheBallToTheLeft() {
        tap("space");
        ball().set(350, 520);
        the(Ball.class).heading.set(0, 1);
        engine.step(10);
        assertTrue(ball().x < 350 && ball().y < 532);
    }

    @Test
    void threeMissesEndTheGameAndSpaceBeginsANewOne() {
        for (int i = 0; i < 3; i++) {
            miss();
        }
        assertEquals(Game.Phase.LOST, the(Game.class).phase);
        tap("space");
        assertEquals(3, the(Game.class).lives);
    }

    @Test
    void aPauseHoldsTheBall() {
        tap("space");
        tap("p");
        Vector2f held = new Vector2f(ball());
        engine.step(30);
        assertEquals(held, ball());
        tap("p");
        engine.step(1);
        assertFalse(engine.world().paused());
        assertNotEquals(held, ball());
    }

    @Test
    void theSecondLevelTakesOverScoreAndLives() {
        miss();
        tap("space");
        engine.world().all(Brick.class).forEach(Brick::strike);
        engine.step(100);
        Game game = the(Game.class);
        assertEquals("LEVEL 2", game.title);
        assertEquals(1350, game.score);
        assertEquals(2, game.lives);
    }

    @Test
    void aPlayerWhoFollowsTheBallWinsBothLevels() {
        for (int frame = 0; frame < 60_000 && the(Game.class).phase != Game.Phase.WON; frame++) {
            // The aim wanders, so that the ball reaches every brick.
            float lead = ball().x + 10 * (frame / 200 % 5 - 2) - the(Paddle.class).actor().position().x;
            engine.key("left", lead < -10);
            engine.key("right", lead > 10);
            engine.key("space", the(Game.class).phase == Game.Phase.SERVING && frame % 2 == 0);
            engine.step(1);
            assertNotEquals(Game.Phase.LOST, the(Game.class).phase);
        }
        assertEquals(Game.Phase.WON, the(Game.class).phase);
    }

    @Test
    void theRecordedRallyScoresAndLosesOneBall() {
        try (Engine rally = Engine.forReplay("rally")) {
            Game game = rally.world().first(Game.class);
            assertEquals(170, game.score);
            assertEquals(2, game.lives);
        }
    }

    private void miss() {
        tap("space");
        ball().set(50, 590);
        the(Ball.class).heading.set(0, 1);
        engine.step(10);
    }

    private void tap(String key) {
        engine.key(key, true);
        engine.key(key, false);
        engine.step(1);
    }

    private Vector2f ball() {
        return the(Ball.class).actor().position();
    }

    private <T> T the(Class<T> script) {
        return engine.world().first(script);
    }
}
