import dev.molt.kit.Sprite;

/** Once it is lit, a hero who loses a life comes back here. */
public class Lantern extends Touchable {
    boolean lit;

    @Override
    void touch(Hero hero) {
        if (!lit) {
            lit = true;
            world().first(Level.class).checkpoint.set(actor().position());
            actor().get(Sprite.class).play("lit");
            world().audio().play("sounds/lantern.wav");
        }
    }
}
