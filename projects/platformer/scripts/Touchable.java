import dev.molt.Component;
import org.joml.Vector2f;
import org.joml.Vector2fc;

/** Something that acts when the hero touches its box. */
public abstract class Touchable extends Component {
    /** The box's top left corner, relative to the actor. */
    public Vector2f corner = new Vector2f(-6, -6);

    public Vector2f size = new Vector2f(12, 12);

    /** Called in each frame of the touch. */
    abstract void touch(Hero hero);

    boolean overlaps(float x, float y, float width, float height) {
        Vector2f box = new Vector2f(actor().worldPosition()).add(corner);
        return x < box.x + size.x && box.x < x + width && y < box.y + size.y && box.y < y + height;
    }

    /** Pays the player, and vanishes in sparks. */
    void cashIn(int points) {
        Score.of(world()).points += points;
        Vector2fc at = actor().worldPosition();
        world().instantiate("sparks", at.x(), at.y()).get(Burst.class).caption = Integer.toString(points);
        actor().destroy();
    }
}
