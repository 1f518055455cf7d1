import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.molt.kit.CameraFollow;
import org.junit.jupiter.api.Test;

class OpeningTest extends MeadowFixture {
    @Test
    void itShowsTheFlagAndHandsTheCameraBack() {
        engine.step(610);
        assertEquals("They lie all the way to this flag!", the(Opening.class).line);
        assertEquals(the(Flag.class).actor().position().x, engine.world().camera().position().x, 192);
        engine.step(400);
        assertNull(the(Opening.class));
        assertEquals(hero().actor(), the(CameraFollow.class).target);
        assertEquals(Level.LIVES, the(Level.class).lives);
    }

    @Test
    void aJumpSkipsIt() {
        engine.step(200);
        tap("space");
        assertNull(the(Opening.class));
        assertEquals(hero().actor(), the(CameraFollow.class).target);
    }
}
