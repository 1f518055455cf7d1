import dev.molt.kit.Sprite;

/** Throws a hero who falls on it high into the air. */
public class Mushroom extends Touchable {
    /** In pixels a second. */
    public float strength = 430;

    @Override
    void touch(Hero hero) {
        if (hero.velocity.y > 0) {
            hero.launch(strength);
            Sprite sprite = actor().get(Sprite.class);
            sprite.play("bounce");
            sprite.restart();
            world().audio().play("sounds/bounce.wav");
        }
    }
}
