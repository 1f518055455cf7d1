import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.molt.kit.Collider;
import org.junit.jupiter.api.Test;

class HeroTest extends MeadowFixture {
    @Test
    void aHeldJumpClearsThreeTilesAndATapLessThanTwo() {
        tap("space");
        assertTrue(heightOfJump() < 32);
        engine.key("space", true);
        assertTrue(heightOfJump() > 48);
    }

    @Test
    void aStepStopsTheHero() {
        engine.key("right", true);
        engine.step(120);
        assertEquals(14 * 16 - hero().actor().get(Collider.class).size.x / 2, feet().x, 0.01);
    }

    @Test
    void aJumpWorksJustAfterALedge() {
        runOffTheLedge();
        engine.step(3);
        tap("space");
        assertTrue(hero().velocity.y < 0);
    }

    @Test
    void aJumpDoesNotWorkLongAfterALedge() {
        runOffTheLedge();
        engine.step(9);
        tap("space");
        assertTrue(hero().velocity.y > 0);
    }

    @Test
    void aPressJustBeforeLandingIsRemembered() {
        feet().y -= 20;
        engine.step(9);
        assertFalse(hero().grounded);
        engine.key("space", true);
        engine.step(10);
        assertTrue(hero().velocity.y < 0);
    }

    @Test
    void planksLetTheHeroUpButNotDown() {
        the(Enemy.class).actor().destroy();
        feet().set(30 * 16, 12 * 16);
        engine.key("space", true);
        engine.step(60);
        assertEquals(9 * 16, feet().y, 0.01);
    }

    private void runOffTheLedge() {
        feet().set(24 * 16, 11 * 16);
        engine.key("right", true);
        for (int frame = 0; frame < 60 && hero().grounded; frame++) {
            engine.step(1);
        }
        assertFalse(hero().grounded);
    }

    private float heightOfJump() {
        float highest = feet().y;
        for (int frame = 0; frame < 60; frame++) {
            engine.step(1);
            highest = Math.min(highest, feet().y);
        }
        return feet().y - highest;
    }
}
