import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.molt.Actor;
import dev.molt.Component;
import dev.molt.host.Engine;
import dev.molt.kit.Ui;
import java.util.List;
import org.junit.jupiter.api.Test;

class RulesTest extends MeadowFixture {
    @Test
    void aCoinPaysOnce() {
        visit(Coin.class);
        engine.step(30);
        assertEquals(10, Score.of(engine.world()).points);
    }

    @Test
    void theMapTunesItsBeetles() {
        List<Float> speeds = engine.world().all(Walker.class).stream().map(walker -> walker.speed).toList();
        assertEquals(List.of(24f, 18f, 34f, 24f, 38f), speeds);
    }

    @Test
    void aBeetleStaysOnItsIsland() {
        for (int second = 0; second < 30; second++) {
            engine.step(60);
            float x = the(Walker.class).actor().position().x;
            assertTrue(x > 27 * 16 && x < 37 * 16);
        }
    }

    @Test
    void fallingOnAnEnemyBeatsIt() {
        Actor beetle = the(Enemy.class).actor();
        feet().set(beetle.position()).sub(0, 16);
        engine.step(10);
        assertFalse(beetle.alive());
        assertEquals(30, Score.of(engine.world()).points);
        assertEquals(3, the(Level.class).lives);
    }

    @Test
    void walkingIntoAnEnemyCostsALifeAndLeadsBackToTheLantern() {
        visit(Lantern.class);
        visit(Enemy.class);
        engine.step(60);
        assertEquals(2, the(Level.class).lives);
        assertEquals(the(Lantern.class).actor().position(), feet());
    }

    @Test
    void aHeroWhoHasJustComeBackIsSafeFromEnemies() {
        visit(Enemy.class);
        engine.step(60);
        visit(Enemy.class);
        assertEquals(2, the(Level.class).lives);
    }

    @Test
    void theFlagPaysForHeartsAndLeadsToTheRuins() {
        visit(Flag.class);
        engine.step(125);
        assertEquals("Moonlit Ruins", the(Level.class).title);
        assertEquals(300, Score.of(engine.world()).points);
    }

    @Test
    void onlyABetterGameReplacesTheBestScore() {
        loseWith(70);
        assertTrue(the(Ending.class).newBest);
        Ui.click(engine, "Play again");
        engine.step(1);
        assertEquals(0, Score.of(engine.world()).points);
        loseWith(20);
        assertFalse(the(Ending.class).newBest);
        assertEquals(70, the(Menu.class).best);
    }

    @Test
    void aDamagedSaveCountsAsNone() {
        engine.world().storage().write("best.txt", new byte[] {-1, 0});
        assertEquals(0, Score.best(engine.world()));
    }

    @Test
    void theRecordedGameWinsAndSavesItsScore() {
        try (Engine played = Engine.forReplay("both-levels")) {
            Ending ending = played.world().first(Ending.class);
            assertEquals("You win!", ending.headline);
            assertEquals(ending.points, Score.best(played.world()));
        }
    }

    private void visit(Class<? extends Component> script) {
        feet().set(the(script).actor().position());
        engine.step(1);
    }

    /** Drops the hero into the first pond until no life is left. */
    private void loseWith(int points) {
        Score.of(engine.world()).points = points;
        for (int i = 0; i < Level.LIVES; i++) {
            feet().set(25 * 16, 15 * 16);
            engine.step(60);
        }
    }
}
