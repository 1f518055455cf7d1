import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;

class MenuTest extends ArenaFixture {
    @Test
    void settingsAreSavedAndApplied() {
        click("Settings", "Music", "Fullscreen", "Controls", "Dash");
        tap("k");
        click("Done", "Back");
        Settings saved = Settings.saved(engine.world());
        assertEquals(0.5f, saved.music());
        assertTrue(saved.fullscreen());

        playAlone();
        assertEquals(0.5f, engine.world().audio().musicVolume());
        assertEquals(List.of("k", "pad-a"), the(Hero.class).input().keys("dash"));
    }

    @Test
    void aPadPausesAndResumesWithoutDashing() {
        playAlone();
        tap("pad-start");
        assertTrue(engine.world().paused());
        engine.axis("pad-left-x", 0.4f);
        tap("pad-a");
        engine.step(2);
        assertFalse(engine.world().paused());
        assertTrue(the(Hero.class).sinceDash > 1);
    }

    @Test
    void aClickOnAnUpgradeAppliesItAndFiresNoBolt() {
        playAlone();
        the(Fight.class).gems = the(Fight.class).gemsNeeded();
        engine.step(1);
        the(Fight.class).offers.set(0, Upgrade.HEART);
        engine.step(31);
        click("Heart");
        engine.step(2);
        assertEquals(6, the(Hero.class).hearts);
        assertEquals(Fight.State.FIGHTING, the(Fight.class).state);
        assertNull(the(Shot.class));
    }

    @Test
    void aNewBestScoreIsSavedWithItsName() {
        playAlone();
        the(Fight.class).score = 70;
        tap("escape");
        click("Give up");
        engine.step(31);
        click("Name");
        engine.type("Ada");
        click("Title");
        engine.step(1);
        assertEquals(new Best("Ada", 70), the(TitleMenu.class).best);
    }
}
