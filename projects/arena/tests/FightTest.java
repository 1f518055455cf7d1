import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import dev.molt.Actor;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FightTest extends ArenaFixture {
    Actor hero;

    @BeforeEach
    void begin() {
        playAlone();
        hero = the(Hero.class).actor();
    }

    @Test
    void theRightStickShootsASlimeWhoseGemComesToTheHero() {
        engine.world().instantiate("slime", hero.x() + 45, hero.y());
        engine.axis("pad-right-x", 1);
        engine.step(90);
        assertEquals(10, the(Fight.class).score);
        assertEquals(1, the(Fight.class).gems);
    }

    @Test
    void aCrowdCostsOneHeartAtATime() {
        for (int i = 0; i < 5; i++) {
            engine.world().instantiate("slime", hero.x() + i, hero.y());
        }
        engine.step(30);
        assertEquals(4, the(Hero.class).hearts);
    }

    @Test
    void theWallStopsADash() {
        hero.position().set(384, 470);
        engine.key("s", true);
        tap("space");
        engine.step(20);
        assertEquals(492, hero.y(), 0.1f);
    }

    @Test
    void theBossSpitsRingsAndSummonsBatsOnceHeIsHurt() {
        Enemy boss = engine.world().instantiate("boss", hero.x(), hero.y() - 150).get(Enemy.class);
        engine.step(5);
        assertEquals(12, engine.world().all(Shot.class).size());
        boss.health /= 2;
        engine.step(340);
        assertNotNull(engine.world().find("bat"));
    }
}
