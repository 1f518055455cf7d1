/** Costs a life, unless the hero falls on it. */
public class Enemy extends Touchable {
    public int worth = 30;

    @Override
    void touch(Hero hero) {
        if (hero.velocity.y > 0) {
            hero.launch(input().down("jump") ? hero.jumpSpeed : 0.7f * hero.jumpSpeed);
            // The bounce must not end in a second enemy that stands at the same place.
            hero.safeLeft = Math.max(hero.safeLeft, 0.1f);
            world().audio().play("sounds/stomp.wav");
            cashIn(worth);
        } else if (hero.safeLeft == 0) {
            world().first(Level.class).loseLife();
        }
    }
}
