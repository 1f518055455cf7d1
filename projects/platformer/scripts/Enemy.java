/** Costs a life, unless the hero falls on it. */
public class Enemy extends Touchable {
    public int worth = 30;

    @Override
    void touch(Hero hero) {
        if (hero.velocity.y > 0) {
            hero.launch(Keys.JUMP.down(input()) ? hero.jumpSpeed : 0.7f * hero.jumpSpeed);
            world().audio().play("sounds/stomp.wav");
            cashIn(worth);
        } else {
            world().first(Level.class).loseLife();
        }
    }
}
