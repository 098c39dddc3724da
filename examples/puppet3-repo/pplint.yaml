enc: enc
