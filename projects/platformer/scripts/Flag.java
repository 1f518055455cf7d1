import org.joml.Vector2f;

/** Ends the level when the hero stands at it. */
public class Flag extends Touchable {
    @Override
    void touch(Hero hero) {
        if (hero.grounded) {
            Vector2f at = actor().position();
            world().instantiate("confetti", at.x, at.y - 40);
            world().first(Level.class).finish();
        }
    }
}
