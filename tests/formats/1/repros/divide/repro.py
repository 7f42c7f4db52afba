import toy
toy.divide()
