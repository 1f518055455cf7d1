import dev.molt.Component;
import org.joml.Vector2fc;

/** Something that acts when the hero touches its actor's collider. */
public abstract class Touchable extends Component {
    /** Called in each frame of the touch. */
    abstract void touch(Hero hero);

    /** Pays the player, and vanishes in sparks. */
    void cashIn(int points) {
        Score.of(world()).points += points;
        Vector2fc at = actor().worldPosition();
        world().instantiate("sparks", at.x(), at.y()).get(Caption.class).text = Integer.toString(points);
        actor().destroy();
    }
}
