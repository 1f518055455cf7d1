import dev.molt.host.Engine;
import dev.molt.kit.Ui;
import org.junit.jupiter.api.AfterEach;

/** A game at its title menu. */
abstract class ArenaFixture {
    final Engine engine = Engine.forTest("main");

    @AfterEach
    void close() {
        engine.close();
    }

    <T> T the(Class<T> type) {
        return engine.world().first(type);
    }

    void click(String... labels) {
        for (String label : labels) {
            Ui.click(engine, label);
        }
    }

    void tap(String key) {
        engine.key(key, true);
        engine.step(1);
        engine.key(key, false);
        engine.step(1);
    }

    /** Begins a fight to which no enemy comes by itself. */
    void playAlone() {
        click("Play");
        the(Horde.class).limit = 0;
        engine.step(2);
    }
}
