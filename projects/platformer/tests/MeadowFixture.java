import dev.molt.host.Engine;
import org.joml.Vector2f;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test the first level, one frame into play. */
abstract class MeadowFixture {
    final Engine engine = Engine.forTest("meadow");

    @BeforeEach
    void begin() {
        engine.step(1);
    }

    @AfterEach
    void close() {
        engine.close();
    }

    void tap(String key) {
        engine.key(key, true);
        engine.key(key, false);
        engine.step(1);
    }

    Hero hero() {
        return the(Hero.class);
    }

    Vector2f feet() {
        return hero().actor().position();
    }

    <T> T the(Class<T> script) {
        return engine.world().first(script);
    }
}
